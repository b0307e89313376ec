#include <algorithm>
#include <utility>

#include "import/pattern.hpp"
#include "import/statement.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

using Row = std::vector<std::string>;

bool is_result_header(const std::string& header) {
    return has_match(
        header, R"((?i)^(results?|returns?|answer|output|결과|출력|정답|반환)( ?(값|value))?$)");
}

bool is_remark_header(const std::string& header) {
    return has_match(header,
                     R"(^(|#|[Nn]o\.?|[Ee]xample|[Ee]xplanation|예제|예시|번호|설명|비고)$)");
}

/// A header may be "크기(size)".
std::string parameter_in_header(const std::string& header) {
    const auto name = find_match(header, R"((?:^|\()([A-Za-z_]\w*)\)?$)");
    return name ? (*name)[1] : "";
}

std::string_view line_before(const Page& page, size_t offset) {
    // A label is short, and a page may have thousands of blocks after one long line.
    const size_t size = std::min<size_t>(offset, 1000);
    const std::string_view before = trim(std::string_view(page.text).substr(offset - size, size));
    return before.substr(before.rfind('\n') + 1);
}

/// Some statements give each example a table with a row for each parameter.
bool is_upright(const PageTable& table) {
    return table.rows.size() > 2 &&
           std::ranges::all_of(table.rows, [](const Row& row) { return row.size() == 2; }) &&
           has_match(table.rows[0][0], "(?i)^(매개변수|parameter)$") &&
           is_result_header(table.rows.back()[0]);
}

std::vector<Row> rows_of(const PageTable& table) {
    if (!is_upright(table)) return table.rows;
    std::vector<Row> turned(2);
    for (size_t index = 1; index < table.rows.size(); ++index) {
        turned[0].push_back(table.rows[index][0]);
        turned[1].push_back(table.rows[index][1]);
    }
    return turned;
}

/// Statements explain themselves with other tables too. Zero is for one that cannot be the
/// examples.
int likeness_to_examples(const Page& page, const PageTable& table) {
    if (table.rows.size() < 2) return 0;
    Row header = rows_of(table)[0];
    std::erase_if(header, is_remark_header);
    if (header.size() < 2) return 0;
    const bool ends_in_result = is_result_header(header.back());
    header.pop_back();
    const bool has_names = std::ranges::none_of(
        header, [](const std::string& cell) { return parameter_in_header(cell).empty(); });
    const bool has_heading = has_match(
        line_before(page, table.offset),
        R"((?i)^[^\pL]*(입출력 ?예[제시]?|예[제시]( ?입출력)?|(sample |input.{1,5}output |i/o )?examples?|sample (input.{1,5}output|i/o))[^\pL]*$)");
    if (int{ends_in_result} + int{has_names} + int{has_heading} < 2) return 0;
    return 2 * int{has_heading} + 2 * int{ends_in_result} + int{has_names};
}

Example example_in_row(const Row& header, const Row& row) {
    if (row.size() != header.size()) {
        throw UnreadableExample("it has " + count_of(row.size(), "cell") + ", and the header " +
                                std::to_string(header.size()));
    }
    Example example;
    for (size_t column = 0; column < row.size(); ++column) {
        if (is_remark_header(header[column])) continue;
        example.arguments.push_back({parameter_in_header(header[column]), read_cell(row[column])});
    }
    example.output = example.arguments.back().value;
    example.arguments.pop_back();
    return example;
}

void read_tables(const Page& page, Statement& statement) {
    int best = 0;
    Row header;
    std::vector<Row> rows;
    for (const PageTable& table : page.tables) {
        const int likeness = likeness_to_examples(page, table);
        if (likeness == 0) continue;
        const std::vector<Row> own = rows_of(table);
        if (likeness > best && own[0] != header) {
            header = own[0];
            rows.clear();
        }
        best = std::max(best, likeness);
        if (own[0] == header) rows.insert(rows.end(), own.begin() + 1, own.end());
    }
    std::erase_if(rows, [](const Row& row) { return join(row, "").empty(); });
    for (const Row& row : rows) statement.add_example([&] { return example_in_row(header, row); });
}

/// A few statements with one parameter have a line for it and a line for the answer.
void read_labelled_lines(const Page& page, Statement& statement) {
    for (const Match& lines :
         find_matches(page.text, R"((?m)^입력: *(\[[^\]]*\]|.*)\s*^출력: *(.*))")) {
        const Row row{std::string(trim(lines[1])), std::string(trim(lines[2]))};
        statement.add_example([&] { return example_in_row({"입력", "출력"}, row); });
    }
}

void read_program_examples(const Page& page, Statement& statement) {
    std::string input;
    for (const CodeBlock& block : page.code) {
        const std::string_view label = trim(line_before(page, block.offset));
        if (has_match(label, R"(^(입력( ?#\d+)?|Input ?#\d+)$)")) {
            input = block.text;
        } else if (has_match(label, R"(^(출력( ?#\d+)?|Output ?#\d+|출력 예시)$)")) {
            statement.program_examples.push_back({std::exchange(input, ""), block.text});
        }
    }
}

}  // namespace

std::optional<Statement> read_programmers_statement(const Page& page) {
    Statement statement;
    statement.title = replace_matches(
        page.title, R"(^\[[^\]]*\]\s*|^코딩테스트 연습 - |\s*(- \d+|\| 프로그래머스.*)$)", "");
    statement.text = page.text;
    for (const auto read : {read_tables, read_labelled_lines, read_program_examples}) {
        read(page, statement);
        if (!statement.examples.empty() || !statement.unreadable.empty() ||
            !statement.program_examples.empty())
            return statement;
    }
    return std::nullopt;
}

}  // namespace grader::importer
