#include "runtimes/rust/library_crates.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include "os/error.hpp"
#include "os/lists.hpp"

namespace grader {

LibraryCrates::LibraryCrates(const std::vector<fs::path>& libraries) {
    // A procedural macro is a shared object.
    static const RE2 crate_file(R"(lib([A-Za-z_]\w*)(?:-\w+)?\.(?:rlib|so))");
    for (const fs::path& library : libraries) {
        if (library.extension() == ".rlib")
            throw JudgeError(fmt::format(
                "libraries: rustc looks for crates in folders, so name the folder that holds {}",
                library.filename().string()));
        if (!is_existing_folder(library)) continue;
        folders_.push_back(library);
        std::multimap<std::string, std::string> found;
        for (const fs::path& file : list_folder(library)) {
            std::string name;
            if (RE2::FullMatch(file.filename().string(), crate_file, &name) && !has(name))
                found.emplace(name, library / file.filename());
        }
        files_.merge(found);
    }
}

void LibraryCrates::offer_to(CompileUnit& unit) const {
    Words settings;
    for (const std::string& folder : folders_) settings.push_back("-Ldependency=" + folder);
    for (const auto& [name, file] : files_) {
        if (!has_extern_crate(unit, name))
            settings.push_back(fmt::format("--extern={}={}", name, file));
    }
    append(unit.settings, settings);
}

bool has_extern_crate(const CompileUnit& unit, const std::string& name) {
    const std::string start = "--extern=" + name + "=";
    return std::ranges::any_of(unit.settings,
                               [&](const std::string& word) { return word.starts_with(start); });
}

}  // namespace grader
