#pragma once

#include "toolchain/part.hpp"

namespace grader {

/// Holds the compile servers, and the runner for the classes of every language.
inline fs::path runner_jar(const Resources& resources) {
    return resources.runtime_folder / "java/runner.jar";
}

/// What a JVM needs to read. Its `program` is in the bin folder of its JDK.
inline std::vector<fs::path> jdk_folders(const fs::path& program) {
    const fs::path home = program.parent_path().parent_path();
    // Debian keeps the settings in /etc and links to them; conda keeps shared libraries two up.
    std::vector<fs::path> folders = link_targets({home / "conf", home / "lib"});
    folders.push_back(home);
    if (home.filename() == "jvm") append(folders, private_libraries(home));
    return folders;
}

/// Flags for any JVM in the sandbox, with `jars` on its class path beside runner.jar.
inline Words jvm_defaults(const Resources& resources, const std::vector<fs::path>& jars) {
    std::string class_path = runner_jar(resources);
    for (const fs::path& jar : jars) class_path += ":" + jar.string();
    return {
        "-XX:-PrintWarnings", "-XX:-UsePerfData", "-XX:-UseContainerSupport",
        "-XX:ActiveProcessorCount=2", "-XX:+DisableAttachMechanism", "-Xrs", "-Xshare:auto",
        "-Xlog:disable", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Djava.awt.headless=true",
        "-cp", class_path,
        // Every class comes from our compiler, and verifying it would be repeated for each case.
        "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        // Moving the JDK's archive of classes to a random address would copy most of its pages.
        "-XX:ArchiveRelocationMode=0"};
}

}  // namespace grader
