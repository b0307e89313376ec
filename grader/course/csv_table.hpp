#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.hpp"

namespace grader {

using CsvRow = std::vector<std::string>;

bool is_blank_cell(const std::string& cell);

/// Spaces around a cell that is not quoted are dropped, and so are rows that hold nothing. Throws
/// InputError for a quotation mark that is never closed.
std::vector<CsvRow> parse_csv(std::string_view text, char separator);

constexpr size_t max_table_bytes = 16 * mebibyte;

struct CsvTable {
    bool has_byte_order_mark = false;
    CsvRow header = {};
    /// All below the header. Each has as many cells.
    std::vector<CsvRow> rows = {};
};

/// A table as a spreadsheet or a person saved it, with any separator, and perhaps a title above it.
/// `wanted` says what a header needs. Throws InputError that names the cause.
CsvTable parse_table(std::string bytes, const std::function<bool(const CsvRow&)>& is_header,
                     std::string_view wanted);

/// The first of `titles` that is there. Letter case, spaces and punctuation do not count.
std::optional<size_t> column_titled(const CsvRow& header,
                                    std::initializer_list<std::string_view> titles);

}  // namespace grader
