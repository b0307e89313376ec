#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/set_up/checked_toolchain.hpp"
#include "toolchain/solution_factory.hpp"

namespace grader {

/// What a task asks of a solution in one language.
struct SolutionTerms {
    Target target;
    std::optional<int64_t> max_source_bytes;
    bool sums_output_streams = false;
    /// Never null. Many solutions share it.
    std::shared_ptr<const ProjectRules> project = {};
    bool keeps_files = false;
    /// Never null.
    std::shared_ptr<SharedFolder> folder = {};
};

/// `toolchain` may be null only for a submission that is settled. All must outlive the solution.
std::unique_ptr<Solution> make_submitted_solution(Submission submission,
                                                  CheckedToolchain* toolchain, SolutionTerms terms,
                                                  const ReadOptions& options);

}  // namespace grader
