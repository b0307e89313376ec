// What grader verify found, for people.
#pragma once

#include "report/console.hpp"

namespace grader {

class PromiseTable {
public:
    /// `names` are the submissions', for alignment.
    PromiseTable(Style style, const std::vector<std::string>& names, bool shows_score);

    std::string heading() const;
    std::string row(const SolutionResult& solution) const;

private:
    Style style_;
    size_t name_width_;
    bool shows_score_;
};

/// How a promise was broken, with the case that shows it. Empty unless it was.
std::string explain_broken_promise(const SolutionResult& solution, const SuiteRecord& suite,
                                   const Style& style);

std::string promise_warnings(const std::vector<SolutionResult>& solutions, const Style& style);

/// "4 of 5 submissions as promised (1 broken)".
std::string promise_counts(const std::vector<SolutionResult>& solutions);

}  // namespace grader
