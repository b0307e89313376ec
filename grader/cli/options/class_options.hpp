#pragma once

#include "cli/arguments.hpp"
#include "course/roster.hpp"
#include "formats/problem_set.hpp"
#include "submission/submission.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// How `grader run` finds each student's work.
struct ClassOptions {
    std::optional<std::string> entry;
    /// Empty where the names are to tell.
    std::optional<std::string> layout;

    void declare(Arguments& arguments);

    /// For each problem that has a suite, one submission for each student, in the same order.
    /// `names` are the downloads. Throws InputError.
    std::vector<std::vector<Submission>> find_submissions(const std::vector<std::string>& names,
                                                          const ProblemSet& set,
                                                          const Roster* roster,
                                                          const LanguageTable& languages) const;

    /// For a command line that finds them again.
    std::string as_words() const;
};

}  // namespace grader
