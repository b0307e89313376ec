#pragma once

#include <string>

namespace grader {

/// One cell, quoted where it must be.
std::string csv_cell(const std::string& text);

/// Also printable. A leading apostrophe keeps a spreadsheet from taking the text for a formula.
std::string csv_text_cell(const std::string& text);

}  // namespace grader
