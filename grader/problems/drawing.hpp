#pragma once

#include <string>
#include <vector>

namespace grader {

/// What a cell is, so that each report can style it in its own way.
enum class CellRole { empty, obstacle, start, target, trail, stop };

struct DrawnCell {
    /// One column wide, and telling without any colour.
    std::string symbol;
    CellRole role = CellRole::empty;
};

/// A picture of an input that knows nothing of terminals or HTML.
struct Drawing {
    /// The input as given, one line for each of `rows`.
    std::vector<std::string> unmarked;
    std::vector<std::vector<DrawnCell>> rows;
    /// One sentence: what the picture shows and what its symbols mean.
    std::string caption;
    /// The way to the answer, in order.
    std::vector<std::string> steps;
};

}  // namespace grader
