#include "submission/file_types.hpp"

#include <algorithm>

#include "submission/definitions.hpp"
#include "submission/notebook.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool has_extension(const fs::path& path, const std::vector<std::string>& extensions) {
    return std::ranges::count(extensions, path.extension().string()) > 0 ||
           std::ranges::count(extensions, lowercase_extension(path)) > 0;
}

bool is_named_by(const LanguageChoice& choice, const std::string& name, const fs::path& path) {
    return name_matches(choice.glob, name) || name_matches(choice.glob, path.filename());
}

}  // namespace

bool FileType::is_source(const fs::path& path) const {
    return has_extension(path, extensions);
}

bool FileType::is_code(const fs::path& path) const {
    return is_source(path) || has_extension(path, other_extensions);
}

bool FileType::has_entry_mark(std::string_view text) const {
    return !entry_marks.empty() &&
           defines_start(text, syntax_of(extensions.empty() ? "" : "main" + extensions[0]),
                         entry_marks);
}

const FileType* FileTypes::find(const std::string& language) const {
    const auto found = std::ranges::find(types, language, &FileType::language);
    return found == types.end() ? nullptr : &*found;
}

std::string FileTypes::by_extension(const fs::path& path) const {
    if (is_notebook(path)) return by_extension(script_name_of(path));
    // As typed first: .C is C++, while .CPP and .PY only come from a file system that shouts.
    for (const std::string& spelling : {path.extension().string(), lowercase_extension(path)}) {
        for (const FileType& type : types) {
            if (type.language != plugin_language &&
                std::ranges::count(type.extensions, spelling) > 0)
                return type.language;
        }
    }
    return {};
}

std::string FileTypes::chosen_for(const std::string& name, const fs::path& path) const {
    const auto chosen =
        std::find_if(choices.rbegin(), choices.rend(), [&](const LanguageChoice& choice) {
            return choice.glob.empty() || is_named_by(choice, name, path);
        });
    return chosen != choices.rend() ? chosen->language : "";
}

std::string FileTypes::language_of(const std::string& name, const fs::path& path) const {
    const std::string chosen = chosen_for(name, path);
    return chosen.empty() ? by_extension(path) : chosen;
}

bool FileTypes::is_solution(const fs::path& path) const {
    return !by_extension(path).empty() ||
           std::ranges::any_of(choices, [&](const LanguageChoice& choice) {
               return !choice.glob.empty() && is_named_by(choice, path, path);
           });
}

bool FileTypes::is_supported(const std::string& language) const {
    const FileType* type = find(language);
    return type != nullptr && type->is_supported;
}

}  // namespace grader
