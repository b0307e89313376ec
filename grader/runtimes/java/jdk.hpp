#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

/// The JDK that `tool`, javac or java, belongs to. Its program is java. Throws MissingToolchain.
Toolchain find_jdk(const std::string& tool, const std::string& advice);

}  // namespace grader
