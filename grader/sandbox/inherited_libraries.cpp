#include "sandbox/inherited_libraries.hpp"

#include <set>
#include <sstream>

#include "os/lists.hpp"
#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {

InheritedLibraries find_inherited_libraries(const std::vector<fs::path>& secrets) {
    InheritedLibraries found;
    std::set<fs::path> files;
    std::istringstream folders(environment_variable("LD_LIBRARY_PATH").value_or(""));
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (folder.starts_with('/')) found.folders.emplace_back(folder);
    }
    std::vector<fs::path> searched{"/usr/lib", "/usr/local/lib", "/usr/local/lib64"};
    append(searched, found.folders);
    for (const fs::path& folder : searched) {
        for (const fs::directory_entry& entry : try_list_folder(folder)) {
            const std::string name = entry.path().filename();
            std::error_code broken;
            if ((name.ends_with(".so") || contains(name, ".so.")) && entry.is_regular_file(broken))
                files.insert(fs::canonical(entry.path(), broken));
        }
    }
    for (const fs::path& secret : secrets) files.erase(secret);
    found.files.assign(files.begin(), files.end());
    return found;
}

}  // namespace grader
