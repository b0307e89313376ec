// What a definition's commands and its driver's template are told of a function or a class.
#pragma once

#include "toolchain/target.hpp"

namespace grader {

/// The placeholders that name a function, which a driver's template has too.
std::map<std::string, Words> function_placeholders(const Target& target);

/// Fills in the Mustache template in `file`, and escapes nothing. Throws JudgeError.
std::string render_driver(const fs::path& file, const Target& target);

}  // namespace grader
