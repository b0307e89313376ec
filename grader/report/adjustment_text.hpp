#pragma once

#include "result/set_results.hpp"

namespace grader {

/// A line for each step from the score as judged to the final one. Empty unless it is adjusted.
std::string adjustment_lines(const Total& student, std::string_view margin = "");

/// Those of every adjusted student, under a heading. Empty if there is none.
std::string adjustments_text(const SetResults& set);

}  // namespace grader
