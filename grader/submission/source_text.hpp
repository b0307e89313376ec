#pragma once

#include <string>
#include <vector>

namespace grader {

/// Where a notebook's cell lies in the script that is made of it.
struct CellStart {
    /// From 1, among cells of every kind.
    size_t number = 0;
    /// The script's line that is the cell's first.
    size_t line = 0;
};

/// One of an author's own files of code, to be read by people.
struct SourceText {
    /// Within the submission.
    std::string path;
    /// For a notebook, its script.
    std::string text = {};
    /// The number of the first line in `text`, and how many lines of the file follow its last.
    size_t first_line = 1;
    size_t lines_after = 0;
    /// Only a notebook has these two. The name of its script is not stored.
    std::vector<CellStart> cells = {};
    std::string script = {};
};

}  // namespace grader
