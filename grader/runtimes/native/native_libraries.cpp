#include "runtimes/native/native_libraries.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "os/lists.hpp"
#include "submission/syntax.hpp"
#include "toolchain/tools/tool_files.hpp"

namespace grader {
namespace {

bool is_shared_library_name(const fs::path& file) {
    static const RE2 name(R"(.*\.so(\.[\d.]+)?)");
    return RE2::FullMatch(file.filename().native(), name);
}

/// Of a library in both forms only the shared one, which also suits a function's plugin.
std::vector<fs::path> linkable_files_of(const Libraries& libraries) {
    std::vector<fs::path> files;
    for (const fs::path& path : libraries.paths) {
        if (!is_existing_folder(path)) {
            files.push_back(path);
            continue;
        }
        for (const fs::path& folder : {path, path / "lib", path / "lib64"})
            append(files, libraries_in(folder));
    }
    const std::set<fs::path> all(files.begin(), files.end());
    std::erase_if(files, [&](const fs::path& file) {
        return file.extension() == ".a" ? all.contains(fs::path(file).replace_extension(".so"))
                                        : !is_shared_library_name(file);
    });
    return files;
}

}  // namespace

std::vector<fs::path> include_folders_of(const Libraries& libraries) {
    std::vector<fs::path> folders;
    for (const fs::path& path : libraries.paths) {
        const bool is_folder = is_existing_folder(path);
        if (is_existing_folder(path / "include")) folders.push_back(path / "include");
        const fs::path folder = is_folder ? path : path.parent_path();
        if ((is_folder || syntax_of(path).family == "c") &&
            std::ranges::count(folders, folder) == 0)
            folders.push_back(folder);
    }
    return folders;
}

Words linker_flags_of(const Libraries& libraries) {
    const std::vector<fs::path> files = linkable_files_of(libraries);
    if (files.empty()) return {};
    // The older kind of search path also serves a library that needs another.
    Words flags{"-Wl,--disable-new-dtags,--push-state,--as-needed,--start-group"};
    for (const fs::path& file : files) {
        flags.push_back(file);
        if (is_shared_library_name(file))
            append(flags, {"-Xlinker", "-rpath", "-Xlinker", file.parent_path()});
    }
    flags.emplace_back("-Wl,--end-group,--pop-state");
    for (const fs::path& file : files) append(flags, {"-L", file.parent_path()});
    return flags;
}

}  // namespace grader
