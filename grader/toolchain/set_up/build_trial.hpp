// Tries a suite's `build` with stand-ins for all code, so that what goes wrong is no student's
// doing.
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

}  // namespace grader
