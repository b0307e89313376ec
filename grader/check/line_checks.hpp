// The comparisons that take a text apart at each CR or LF. They agree with DMOJ's built-in
// checkers.
#pragma once

#include "check/opinion.hpp"
#include "model/output_check.hpp"

namespace grader {

bool is_near_enough(NumbersByLine rule, double target, double number);

/// How the lines of an output fare against the answer's, each at its own place.
struct LineTally {
    size_t expected = 0;
    size_t found = 0;
    size_t right = 0;
    double earned = 0;
    std::optional<std::string> difference = {};

    void count_right(size_t index, const std::vector<double>& weights) {
        ++right;
        if (index < weights.size()) earned += weights[index];
    }
};

Opinion opinion_of(CountedLines rule, const LineTally& tally);
Opinion opinion_of(const WeightedLines& rule, const LineTally& tally);

Opinion check_lines(TokensByLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(NumbersByLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(AnyOrder rule, std::string_view answer, std::string_view output);
Opinion check_lines(EveryLine rule, std::string_view answer, std::string_view output);
Opinion check_lines(CountedLines rule, std::string_view answer, std::string_view output);
Opinion check_lines(const WeightedLines& rule, std::string_view answer, std::string_view output);

}  // namespace grader
