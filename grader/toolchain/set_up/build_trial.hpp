// Builds with stand-ins for a student's code, so that what goes wrong is the suite's own doing.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// Throws JudgeError if the build asks for a sanitizer that cannot run in the sandbox.
void require_usable_sanitizers(Toolchain& project, const ProjectRules& rules);

/// A program or a library that the build needs and cannot find.
struct MissingPart {
    /// What the errors of a build hold if it got as far.
    std::string mark;
    std::string message;
};

std::optional<MissingPart> find_missing_part(Toolchain& project, const ProjectRules& rules);

/// Why the provided file `path` cannot be parsed, where its language's builder is certain of that.
std::optional<std::string> why_unparsable(const std::string& path, Toolchain& toolchain,
                                          const ProjectRules& rules, const Target& target);

}  // namespace grader
