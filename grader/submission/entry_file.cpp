#include "submission/entry_file.hpp"

#include <algorithm>

#include "submission/mentions.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool is_unit_test(const fs::path& path) {
    const std::string stem = path.stem().string();
    return stem.starts_with("test_") || stem.ends_with("_test") || stem.ends_with(".test") ||
           stem.ends_with("Test");
}

}  // namespace

EntryChoice choose_entry(const ProgramFiles& program, const std::vector<fs::path>& sources,
                         const FileType& type) {
    const auto is_chosen = [&](const fs::path& path) {
        // For Java, submissions.yaml names a class.
        return path == program.entry ||
               path.stem() == fs::path(replace_all(program.entry, ".", "/")).filename();
    };
    const auto has_main = [&](const fs::path& path) {
        const std::string& text = program.files.at(path);
        return type.has_entry_mark(text) || contains(text, " main(") || contains(text, "__main__");
    };
    const auto is_unused = [&](const fs::path& path) {
        return std::none_of(sources.begin(), sources.end(), [&](const fs::path& user) {
            return user != path && !is_unit_test(user) && names_file(program.files.at(user), path);
        });
    };

    EntryChoice choice{sources};
    std::vector<fs::path>& left = choice.candidates;
    if (!program.entry.empty() && !narrow_to(left, is_chosen)) return {};
    const bool is_named = !program.entry.empty() || narrow_to(left, [](const fs::path& path) {
        return path == "__main__.py";
    }) || narrow_to(left, [](const fs::path& path) {
        return path.stem() == "main" || path.stem() == "Main";
    });
    if (!type.entry_marks.empty() && !narrow_to(left, has_main)) left.resize(1);
    choice.is_guess = !is_named && left.size() > 1;
    narrow_to(left, [](const fs::path& path) {
        return !is_unit_test(path) && path.stem() != "__init__";
    });
    // Before has_main, because a library may have a main of its own, to test itself.
    narrow_to(left, is_unused);
    narrow_to(left, has_main);
    narrow_to(left, [](const fs::path& path) { return !path.has_parent_path(); });
    return choice;
}

}  // namespace grader
