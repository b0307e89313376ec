// C has no templates to find a function's types, so the call is written out for each solution.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtimes/c/c_functions.hpp"
#include "value/type.hpp"

namespace grader {

/// Only a plugin that reads the expected answer's lengths has this symbol.
constexpr const char* needs_lengths_symbol = "grader_needs_answer_lengths";

/// Code in the shim's macros that reads the arguments, calls what `functions` has for `interface`,
/// and writes the answer. Gives nothing if a function is missing, or its parameters fit no
/// convention.
std::optional<std::string> write_c_calls(const std::vector<CFunction>& functions,
                                         const Interface& interface);

/// How C declares `interface`, or that it cannot.
std::string c_convention_for(const Interface& interface);

}  // namespace grader
