// The comparisons that take a text apart at each CR or LF. They agree with DMOJ's built-in
// checkers.
#pragma once

#include "check/opinion.hpp"
#include "model/output_check.hpp"

namespace grader {

bool is_near_enough(NumbersByLine rule, double target, double number);

Opinion check_lines(TokensByLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(NumbersByLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(SameCharacters rule, std::string_view answer, std::string_view output);
Opinion check_lines(AnyOrder rule, std::string_view answer, std::string_view output);
Opinion check_lines(EveryLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(CountedLines rule, std::string_view answer, std::string_view output);
Opinion check_lines(const WeightedLines& rule, std::string_view answer, std::string_view output);

/// Whether the first two tokens that differ do so only by rounding.
bool first_differ_by_rounding(std::string_view answer, std::string_view output);

}  // namespace grader
