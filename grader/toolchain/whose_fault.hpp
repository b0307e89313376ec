// Failures to build that would be laid at the wrong door.
#pragma once

#include "toolchain/language.hpp"

namespace grader {

/// Throws JudgeError if `errors` are about a Rust crate that the source uses, that implicit_imports
/// promises, and that a program of the judge's own cannot use either.
void require_promised_crates(Language& language, const Source& source, const Target& target,
                             std::string_view errors);

/// Why these files cannot be written beside the judge's own, which is their author's fault.
std::optional<std::string> why_names_clash(const Files& files);

}  // namespace grader
