// A wrong answer that is only a matter of rounding mostly means that the suite lacks a tolerance.
#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Numbers this near, absolutely or relatively, agree to about ten digits.
constexpr double rounding_tolerance = 1e-9;

/// Whether both are numbers that are so near, and not both whole.
bool differ_by_rounding(std::string_view wanted, std::string_view given);

/// A further line for the message. `remedy` is the setting that gives a tolerance.
std::string rounding_hint(std::string_view remedy);

}  // namespace grader
