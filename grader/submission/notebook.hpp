// A Jupyter notebook is judged as a Python script that holds its code cells.
#pragma once

#include "submission/source_text.hpp"
#include "submission/submission.hpp"

namespace grader {

/// Stored pictures make a notebook much larger than its code.
constexpr size_t max_notebook_bytes = 64 * mebibyte;

bool is_notebook(const fs::path& file);

/// area.py for area.ipynb. Any other file keeps its name.
fs::path script_name_of(fs::path file);

/// A notebook's script, which is empty if it is damaged. Any other file's bytes stay as they are.
std::string code_in(const fs::path& file, std::string bytes);

/// Settles it as unsupported if it starts from a notebook whose kernel is not Python.
Submission unless_other_kernel(Submission submission);

/// Puts scripts in the place of a program's notebooks, and gives them. A notebook beside a script
/// of its name stays, unless it is the entry. Throws InputError if the entry is damaged.
std::vector<SourceText> convert_notebooks(SourceSet& program, const FileType& type);

}  // namespace grader
