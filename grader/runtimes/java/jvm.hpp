#pragma once

#include "toolchain/part.hpp"

namespace grader {

/// Holds the compile servers, and the runner for the classes of every language.
fs::path runner_jar(const Resources& resources);

/// What a JVM needs to read. Its `program` is in the bin folder of its JDK.
std::vector<fs::path> jdk_folders(const fs::path& program);

/// Flags for any JVM in the sandbox, with `jars` on its class path beside runner.jar.
Words jvm_defaults(const Resources& resources, const std::vector<fs::path>& jars);

}  // namespace grader
