#include "formats/icpc/programs.hpp"

#include <set>

#include "formats/data_files.hpp"
#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {

bool is_set_aside(const fs::path& path) {
    return path.filename() == "__pycache__" || path.extension() == ".template" ||
           path.extension() == ".disabled";
}

std::vector<fs::path> programs_in(const fs::path& folder) {
    static const std::set<std::string> no_programs{".h", ".hpp", ".md", ".txt"};
    std::vector<fs::path> paths = list_folder(folder);
    std::erase_if(paths, [](const fs::path& path) {
        return no_programs.contains(lowercase_extension(path)) || is_set_aside(path) ||
               path.filename() == "README";
    });
    return paths;
}

Helper read_package_program(const fs::path& path, const Origin& origin,
                            const Constants& constants) {
    require_usable(path.parent_path(), origin.link_root);
    Helper helper{read_program(path, constants, origin.link_root)};
    add_named_neighbours(helper.program, origin.link_root);
    return helper;
}

ProjectRules read_included_files(const Origin& origin, const Constants& constants) {
    const fs::path folder = origin.folder.value() / "include";
    ProjectRules rules;
    if (!is_existing_folder(folder)) return rules;
    require_usable(folder, origin.link_root);
    for (const fs::path& path : programs_in(folder)) {
        const Files files = read_program(path, constants, origin.link_root).files;
        if (!is_existing_folder(path))
            throw InputError(path.string() +
                             ": included files belong in include/default, or in a folder named for "
                             "their language");
        if (path.filename() == "default") rules.provided = files;
        if (path.filename() == "default") continue;
        for (const std::string& language : languages_for({path.filename()}))
            rules.provided_by_language[language] = files;
    }
    return rules;
}

std::vector<std::string> languages_for(const std::vector<std::string>& codes) {
    static const std::map<std::string, std::vector<std::string>> renamed{
        {"c++", {"cpp"}},
        {"cgmp", {"c"}},
        {"cppgmp", {"cpp"}},
        {"javaalgs4", {"java"}},
        {"python", {"python", "pypy"}},
        {"python3", {"python", "pypy"}},
        {"python3numpy", {"python", "pypy"}}};
    std::set<std::string> languages;
    for (const std::string& code :
         split_words(in_lowercase(replace_all(join(codes, " "), ",", " ")))) {
        if (code == "all") return {};
        const auto names = renamed.find(code);
        if (names == renamed.end()) languages.insert(code);
        if (names != renamed.end()) languages.insert(names->second.begin(), names->second.end());
    }
    return {languages.begin(), languages.end()};
}

}  // namespace grader
