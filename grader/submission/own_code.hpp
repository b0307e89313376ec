#pragma once

#include "submission/reading.hpp"
#include "submission/source_text.hpp"

namespace grader {

struct OwnCode {
    /// The entry first, and then what it uses.
    std::vector<SourceText> used;
    /// These may be for other problems.
    std::vector<SourceText> others = {};
};

/// The code that its author wrote, as UTF-8. It lacks what cannot be read, every file of the
/// suite, and any that has the name of a provided one.
OwnCode read_own_code(const Submission& submission, const FileType& type, const ProjectRules& rules,
                      const ReadOptions& options);

}  // namespace grader
