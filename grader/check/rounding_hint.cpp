#include "check/rounding_hint.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"

namespace grader {
namespace {

bool has_fraction_or_exponent(std::string_view number) {
    return number.find_first_of(".eE") != std::string_view::npos;
}

}  // namespace

bool differ_by_rounding(std::string_view wanted, std::string_view given) {
    const auto target = parse_decimal(wanted);
    const auto number = parse_decimal(given);
    if (!target || !number) return false;
    // A large whole answer that is nearly right is simply wrong.
    if (!has_fraction_or_exponent(wanted))
        return has_fraction_or_exponent(given) && std::abs(*number - *target) <= rounding_tolerance;
    return std::abs(*number - *target) <= rounding_tolerance * std::max(1.0, std::abs(*target));
}

std::string rounding_hint(std::string_view remedy) {
    return fmt::format(
        "the numbers differ only by rounding; if the problem allows that, the suite needs {}",
        remedy);
}

}  // namespace grader
