#include "course/csv_table.hpp"

#include <csv.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <memory>

#include "course/roster.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr size_t max_title_rows = 20;
constexpr size_t max_table_cells = 5'000'000;

void add_cell(void* text, size_t size, void* context) {
    static_cast<std::vector<CsvRow>*>(context)->back().emplace_back(
        std::string_view(static_cast<const char*>(text), size));
}

void end_row(int /*ending*/, void* context) {
    auto& rows = *static_cast<std::vector<CsvRow>*>(context);
    if (std::ranges::all_of(rows.back(), is_blank_cell)) rows.pop_back();
    rows.emplace_back();
}

/// By the separator that gives the widest header. Rows above that are a title.
CsvTable find_table(const std::string& text, const std::function<bool(const CsvRow&)>& is_header) {
    CsvTable best;
    std::optional<std::string> fault;
    for (const char separator : {',', ';', '\t', '|'}) {
        std::vector<CsvRow> rows;
        try {
            rows = parse_csv(text, separator);
        } catch (const InputError& error) {
            if (separator == ',') fault = error.what();
        }
        for (size_t index = 0; index < std::min(rows.size(), max_title_rows); ++index) {
            CsvRow header = rows[index];
            while (is_blank_cell(header.back())) header.pop_back();
            if (header.size() <= best.header.size() || !is_header(header)) continue;
            best.header = std::move(header);
            best.rows.assign(rows.begin() + static_cast<ptrdiff_t>(index) + 1, rows.end());
        }
    }
    if (fault && best.header.size() < 2) throw InputError(*fault);
    return best;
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

CsvTable parse_table(std::string bytes, const std::function<bool(const CsvRow&)>& is_header,
                     std::string_view wanted) {
    if (bytes.starts_with("PK\3\4")) throw InputError("it is a workbook; save it as CSV");
    const bool has_mark = bytes.starts_with("\xEF\xBB\xBF");
    const std::optional<std::string> text = decode_unicode(std::move(bytes));
    if (!text || !is_valid_utf8(*text))
        throw InputError("it is not UTF-8; in the spreadsheet, save it as \"CSV UTF-8\"");
    CsvTable table = find_table(*text, is_header);
    if (table.header.empty())
        throw InputError(fmt::format("no row is a header; it needs {}", wanted));
    table.has_byte_order_mark = has_mark;
    // Such as the fence or the rule of a table that was copied from Markdown.
    std::erase_if(table.rows,
                  [](const CsvRow& row) { return folded_name(join(row, ""), true).empty(); });
    if (table.header.size() * table.rows.size() > max_table_cells)
        throw InputError(fmt::format("it has more than the limit of {} cells", max_table_cells));
    for (CsvRow& row : table.rows) {
        while (row.size() > table.header.size() && is_blank_cell(row.back())) row.pop_back();
        if (row.size() > table.header.size())
            throw InputError(fmt::format(
                "the row \"{}\" has more cells than the header; put a cell with a comma in quotes",
                shortened(join(row, ","))));
        row.resize(table.header.size());
    }
    return table;
}

std::optional<size_t> column_titled(const CsvRow& header,
                                    std::initializer_list<std::string_view> titles) {
    for (const std::string_view title : titles) {
        const auto found = std::ranges::find(
            header, title, [](const std::string& cell) { return folded_name(cell, true); });
        if (found != header.end()) return static_cast<size_t>(found - header.begin());
    }
    return std::nullopt;
}

}  // namespace grader
