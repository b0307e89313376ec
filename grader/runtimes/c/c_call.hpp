// C has no templates to find a function's types, so the call is written out for each solution.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "value/type.hpp"

namespace grader {

/// A function that a C file defines, as the compiler prints it.
struct CFunction {
    std::string name;
    std::string prototype;
    /// Declarations of the parameters, with @ in place of each name.
    std::vector<std::string> parameters;
};

/// Reads the output of `gcc -aux-info`, for the functions that `file` itself defines.
std::vector<CFunction> parse_aux_info(const std::string& listing, const std::string& file);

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
