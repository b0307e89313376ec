#include "course/csv_table.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void add_cell(void* text, size_t size, void* context) {
    static_cast<std::vector<CsvRow>*>(context)->back().emplace_back(
        std::string_view(static_cast<const char*>(text), size));
}

void end_row(int /*ending*/, void* context) {
    auto& rows = *static_cast<std::vector<CsvRow>*>(context);
    if (std::ranges::all_of(rows.back(), is_blank_cell)) rows.pop_back();
    rows.emplace_back();
}

}  // namespace

bool is_blank_cell(const std::string& cell) {
    return trim(cell).empty();
}

std::vector<CsvRow> parse_csv(std::string_view text, char separator) {
    csv_parser parser{};
    ::csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, decltype(&::csv_free)> owner(&parser, ::csv_free);
    ::csv_set_delim(&parser, static_cast<unsigned char>(separator));
    ::csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });

    std::vector<CsvRow> rows(1);
    ::csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
    // A quotation mark inside a cell does no harm. One that is left open would swallow students.
    ::csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (::csv_fini(&parser, add_cell, end_row, &rows) != 0)
        throw InputError("a quotation mark is never closed");
    rows.pop_back();
    return rows;
}

}  // namespace grader
