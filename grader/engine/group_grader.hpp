#pragma once

#include "check/helper.hpp"
#include "result/scores.hpp"

namespace grader {

/// A package's own grader, which is given the verdict and score of each part of a group.
class GroupGraderRunner {
public:
    explicit GroupGraderRunner(std::shared_ptr<const HelperProgram> program)
        : program_(std::move(program)) {}

    /// Throws JudgeError if it fails.
    Grade operator()(const ScoreNode& node, const std::vector<Grade>& parts);

private:
    std::shared_ptr<const HelperProgram> program_;
    std::optional<HelperRunner> runner_;
};

}  // namespace grader
