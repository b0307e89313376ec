// Finds the faults in a suite's provided code that no file of a student's could mend.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// The provided file that starts, whatever a student hands in. Empty if there is none.
std::string provided_driver(const ProjectRules& rules, const FileType& type);

/// Why the provided file `path` cannot be parsed, where its language's builder is certain of that.
std::optional<std::string> why_unparsable(const std::string& path, Toolchain& toolchain,
                                          const ProjectRules& rules, const Target& target);

}  // namespace grader
