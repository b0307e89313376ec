#pragma once

#include <string>

#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {

/// One cell, quoted where it must be.
inline std::string csv_cell(const std::string& text) {
    return text.find_first_of("\",; \t\r\n") == std::string::npos
               ? text
               : '"' + replace_all(text, "\"", "\"\"") + '"';
}

/// Also printable. A leading apostrophe keeps a spreadsheet from taking the text for a formula.
inline std::string csv_text_cell(const std::string& text) {
    const std::string shown = printable(text);
    const std::string_view start = trim(shown);
    bool is_formula = false;
    for (const char* sign : {"=", "+", "-", "@", "＝", "＋", "－", "＠"})
        is_formula = is_formula || start.starts_with(sign);
    return csv_cell((is_formula ? "'" : "") + shown);
}

}  // namespace grader
