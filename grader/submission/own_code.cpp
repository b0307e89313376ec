#include "submission/own_code.hpp"

#include <algorithm>

#include "submission/discovery.hpp"
#include "submission/mentions.hpp"
#include "submission/notebook.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

SourceSet read_code_files(const Submission& submission, const FileType& type,
                          const std::set<fs::path>& closed) {
    constexpr size_t max_files = 100;
    if (submission.files) return *submission.files;
    const fs::path path = fs::absolute(submission.path).lexically_normal();
    const fs::path folder = submission.folder ? fs::absolute(*submission.folder).lexically_normal()
                                              : path.parent_path();
    const fs::path entry = path.lexically_relative(folder);
    std::vector<fs::path> files;
    if (submission.folder)
        files = files_in_folder(
            folder, [&](const fs::path& file) { return type.is_code(script_name_of(file)); },
            false);
    std::erase(files, entry);
    files.resize(std::min(files.size(), max_files));
    files.push_back(entry);

    const fs::path root = real_path_or_empty(folder);
    SourceSet program{.entry = escape_invalid_utf8(entry.string())};
    for (const fs::path& file : files) {
        if (is_closed(real_path_or_empty(folder / file), closed, root)) continue;
        if (auto bytes = try_read_file(folder / file, max_source_file_bytes(file)))
            program.files[escape_invalid_utf8(file.string())] = std::move(*bytes);
    }
    return program;
}

const std::string& name_in_program(const SourceText& source) {
    return source.script.empty() ? source.path : source.script;
}

/// Moves to `used` what those import, with the sources of imported headers.
void follow_imports(OwnCode& code) {
    for (size_t next = 0; next < code.used.size() && !code.others.empty(); ++next) {
        const fs::path user = name_in_program(code.used[next]);
        const Mentions mentions(user, code.used[next].text);
        std::vector<SourceText> left;
        for (SourceText& other : code.others) {
            const fs::path name = name_in_program(other);
            const bool is_used = mentions.imports(name) || name.stem() == user.stem();
            (is_used ? code.used : left).push_back(std::move(other));
        }
        code.others = std::move(left);
    }
}

}  // namespace

OwnCode read_own_code(const Submission& submission, const FileType& type, const ProjectRules& rules,
                      const ReadOptions& options) try {
    if (submission.settled) return {};
    SourceSet program = read_code_files(submission, type, options.closed);
    std::map<std::string, SourceText> scripts;
    for (const SourceText& script : convert_notebooks(program, type))
        scripts[script.script] = script;
    program.decode(type, options.encoding);

    std::set<fs::path> provided_names;
    for (const auto& given : rules.provided_for(type.language))
        provided_names.insert(fs::path(given.first).filename());
    const bool uses_all = !program.files.contains(program.entry) || rules.decides_entry(type);
    OwnCode code;
    for (const std::string& file : program.code) {
        const std::string& text = program.text_of(file);
        if (provided_names.contains(fs::path(file).filename()) ||
            text.find('\0') != std::string::npos)
            continue;
        std::vector<SourceText>& list = uses_all || file == program.entry ? code.used : code.others;
        list.insert(file == program.entry ? list.begin() : list.end(),
                    scripts.contains(file) ? scripts.at(file) : SourceText{file, text});
    }
    follow_imports(code);
    return code;
} catch (const std::runtime_error&) {
    return {};  // The verdict says what is wrong with its files.
}

}  // namespace grader
