// Reads from a compiler which functions a C file defines.
#pragma once

#include <string>
#include <vector>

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

/// The same from `clang -Xclang -ast-print`, which prints the file `text` after its headers.
std::vector<CFunction> parse_printed_code(const std::string& listing, const std::string& text);

}  // namespace grader
