// A failed solution's own code, and the lines of it that its errors name.
#pragma once

#include "result/results.hpp"
#include "submission/own_code.hpp"

namespace grader {

/// Where a message names a line.
struct SourcePlace {
    /// An index into the sources.
    size_t file = 0;
    size_t line = 0;
    /// The part of the message that holds the file's name and the line.
    size_t start = 0;
    size_t end = 0;
    /// It is that of a compiler's warning or note.
    bool is_remark = false;
};

/// In the order of the text.
std::vector<SourcePlace> places_in(std::string_view text, const std::vector<SourceText>& sources);

/// Those of a case's errors, or with no `test` of a compile error.
std::vector<SourcePlace> faulty_places(const SolutionResult& solution, const CaseResult* test);

/// Keeps a bounded part of `code` in the solution, first what its errors name. Where they name a
/// line of a notebook's script, they then name the cell.
void keep_sources(SolutionResult& solution, OwnCode code);

}  // namespace grader
