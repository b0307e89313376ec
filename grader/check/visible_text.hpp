#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// With its whitespace, and every other character that does not show, spelled out.
std::string made_visible(std::string_view text);

using Lines = std::vector<std::string_view>;

/// A few lines around the first place where the two differ, with what does not show made visible.
std::string short_diff(const Lines& expected, const Lines& found);

}  // namespace grader
