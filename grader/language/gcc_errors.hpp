#pragma once

#include <string>
#include <string_view>

namespace grader {

/// The start of what GCC and its linker printed, without the lines that name temporary files.
std::string first_errors(std::string_view output);

}  // namespace grader
