#pragma once

#include <map>
#include <variant>

#include "fields/fields.hpp"

namespace grader {

/// What a file's name says of its place. Words come before numbers.
using PlaceKey = std::variant<std::string, unsigned long long>;

/// A batch, or a case on its own, as the names of an archive's files imply it.
struct InferredEntry {
    struct Pair {
        std::optional<std::string> input;
        std::optional<std::string> answer;
    };

    bool is_batch = false;
    std::map<PlaceKey, Pair> cases = {};
};

/// In DMOJ's order. `formats` may have an input_format and an output_format.
std::map<PlaceKey, InferredEntry> infer_dmoj_cases(const std::vector<std::string>& file_names,
                                                   const Fields& formats);

}  // namespace grader
