#include "text/numbers.hpp"

#include <fast_float/fast_float.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

std::string_view without_leading_zeros(std::string_view digits) {
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

size_t read_decimal(std::string_view text, double& number) {
    const size_t sign = text.starts_with('+') && !text.starts_with("+-") ? 1 : 0;
    const auto [end, error] = fast_float::from_chars(text.begin() + sign, text.end(), number);
    // One that is too small for a double is zero.
    const bool is_number = error != std::errc::invalid_argument && std::isfinite(number);
    return is_number ? static_cast<size_t>(end - text.begin()) : 0;
}

std::optional<double> parse_decimal(std::string_view text) {
    double number = 0;
    const bool is_whole = !text.empty() && read_decimal(text, number) == text.size();
    return is_whole ? std::optional(number) : std::nullopt;
}

bool is_naturally_before(std::string_view left, std::string_view right) {
    std::string_view one = left;
    std::string_view other = right;
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    while (!one.empty() && !other.empty()) {
        if (is_digit(one[0]) && is_digit(other[0])) {
            const std::string_view number = without_leading_zeros(take_digits(one));
            const std::string_view rival = without_leading_zeros(take_digits(other));
            if (number != rival)
                return std::pair(number.size(), number) < std::pair(rival.size(), rival);
        } else if (one[0] != other[0]) {
            return one < other;
        } else {
            one.remove_prefix(1);
            other.remove_prefix(1);
        }
    }
    return one.empty() == other.empty() ? left < right : one.empty();
}

std::string format_score(double score) {
    std::string text = fmt::format("{:.4f}", score);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

}  // namespace grader
