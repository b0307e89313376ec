#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

using CsvRow = std::vector<std::string>;

bool is_blank_cell(const std::string& cell);

/// Spaces around a cell that is not quoted are dropped, and so are rows that hold nothing. Throws
/// InputError for a quotation mark that is never closed.
std::vector<CsvRow> parse_csv(std::string_view text, char separator);

}  // namespace grader
