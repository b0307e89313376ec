#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A finite decimal number with nothing around it: "-1", "+.5", "2.", "3e-4". Not "inf" or "0x1".
std::optional<double> parse_decimal(std::string_view text);
/// The same for the start of `text`. Gives its length, or 0 if there is none.
size_t read_decimal(std::string_view text, double& number);

/// With four decimals at most, and no more than it has: "60", "33.3333".
std::string format_score(double score);

/// The order in which "case-2" comes before "case-10".
bool is_naturally_before(std::string_view left, std::string_view right);

}  // namespace grader
