#include "toolchain/part.hpp"

namespace grader {

void Part::preload(Command& command, const std::string& name) const {
    const fs::path folder = resources().runtime_folder / "preload";
    if (std::ranges::count(command.library_folders, folder) == 0) {
        command.profile.readable.push_back(folder);
        command.library_folders.push_back(folder);
    }
    command.preloaded.push_back("lib" + name + ".so");
}

}  // namespace grader
