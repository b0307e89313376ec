#pragma once

#include <optional>

#include "model/checker.hpp"

namespace grader {

/// Data that a suite's own programs must make before it can be used.
struct Generation {
    /// One run of one program.
    struct Step {
        /// For messages.
        std::string case_name;
        size_t program = 0;
        std::vector<std::string> arguments = {};
        std::optional<fs::path> input = {};
        /// Where its two streams are to be kept.
        std::optional<fs::path> output = {};
        std::optional<fs::path> errors = {};
        /// What it writes to standard error is to have its lines end in LF, the last one too.
        bool mends_line_ends = false;
    };

    std::vector<Helper> programs = {};
    /// The first are all done before the second.
    std::vector<Step> input_steps = {};
    std::vector<Step> answer_steps = {};
    /// The suite states no limit on output, so that must grow with the answers.
    bool fits_output_limit = false;
};

}  // namespace grader
