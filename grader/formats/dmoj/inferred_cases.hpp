#pragma once

#include "fields/fields.hpp"

namespace grader {

/// A batch, or a case on its own, as the names of an archive's files imply it.
struct InferredEntry {
    struct Pair {
        std::optional<std::string> input;
        std::optional<std::string> answer;
    };

    bool is_batch = false;
    std::vector<Pair> cases = {};
};

/// In DMOJ's order. `formats` may have an input_format and an output_format.
std::vector<InferredEntry> infer_dmoj_cases(const std::vector<std::string>& file_names,
                                            const Fields& formats);

}  // namespace grader
