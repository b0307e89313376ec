#include "course/gradebook.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "os/error.hpp"
#include "text/csv_cell.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Loosely, but "Lab 1.2" is not "Lab 12".
std::string folded_title(const std::string& title) {
    std::string numbers = title;
    RE2::GlobalReplace(&numbers, R"(\D+)", " ");
    return fmt::format("{}/{}", folded_name(title, true), trim(numbers));
}

/// Canvas writes "Week 3 (1234)", and Moodle "Assignment: Week 3 (Real)".
bool is_column_for(std::string cell, const std::string& title, Roster::Kind kind) {
    if (folded_name(cell, false) == folded_name(title, false)) return true;
    if (kind == Roster::Kind::canvas) RE2::Replace(&cell, R"( \(\d+\)$)", "");
    if (kind == Roster::Kind::moodle_gradebook)
        RE2::Replace(&cell, R"((?i)^(?:[^:]+: )?(.*?)(?: \(real\))?$)", R"(\1)");
    return folded_title(cell) == folded_title(title);
}

/// The last point or comma starts the decimals: 2,5 and 1,000.00.
std::optional<double> number_in(std::string cell) {
    while (RE2::Replace(&cell, R"([.,](\d+[.,]))", R"(\1)")) {
    }
    return parse_decimal(replace_all(cell, ",", "."));
}

std::string csv_line(const CsvRow& row) {
    std::vector<std::string> cells;
    for (const std::string& cell : row) {
        // Moodle's mark for no grade, and a negative number, are no formulas. Line breaks in other
        // columns must go back as they came.
        const std::string escaped = cell == "-" || parse_decimal(cell) ? cell : csv_text_cell(cell);
        const bool is_formula = escaped.starts_with("\"'") || escaped.starts_with('\'');
        cells.push_back(
            cell.find_first_of("\r\n") == std::string::npos
                ? escaped
                : fmt::format("\"{}{}\"", is_formula ? "'" : "", replace_all(cell, "\"", "\"\"")));
    }
    return join(cells, ",") + "\r\n";
}

}  // namespace

Gradebook::Gradebook(Roster roster, const std::string& title) : roster_(std::move(roster)) {
    std::vector<std::string> matches;
    for (size_t index = 0; index < roster_.header.size(); ++index) {
        if (!is_column_for(roster_.header[index], title, roster_.kind)) continue;
        matches.push_back(roster_.header[index]);
        column_ = index;
    }
    if (matches.size() > 1)
        throw InputError(printable("the roster has several columns for " + title + ": " +
                                   join(matches, ", ") + "; choose one with --gradebook-column"));
    if (roster_.kind == Roster::Kind::moodle_worksheet) {
        column_ = roster_.column({"grade"}).value();
    } else if (matches.empty()) {
        column_ = roster_.header.size();
        roster_.header.push_back(title);
        for (CsvRow& row : roster_.rows) row.emplace_back();
        if (roster_.kind != Roster::Kind::plain)
            spdlog::warn(
                "the roster has no column for {}, so one is added; --gradebook-column names "
                "another",
                printable(title));
    }
    if (column_ < roster_.header.size() &&
        std::ranges::all_of(roster_.students, [&](const Enrolment& student) {
            return roster_.rows[student.row][column_] == student.name;
        }))
        throw InputError(
            printable("the column " + title +
                      " holds the students' names; choose another with --gradebook-column"));
}

std::optional<size_t> Gradebook::points_row() const {
    const auto found = std::ranges::find(roster_.rows, "pointspossible", [](const CsvRow& row) {
        return folded_name(row[0], true);
    });
    return found == roster_.rows.end() ? std::nullopt
                                       : std::optional<size_t>(found - roster_.rows.begin());
}

std::optional<double> Gradebook::stated_points(const CsvRow& row) const {
    if (const auto points = points_row()) return number_in(roster_.rows[*points][column_]);
    const auto most = roster_.column({"maximumgrade"});
    return most ? number_in(row[*most]) : std::nullopt;
}

std::string Gradebook::to_csv(const std::vector<Mark>& marks, double max_score) const {
    const double points = stated_points(roster_.rows[roster_.students[0].row]).value_or(0);
    const double scale = points > 0 && max_score > 0 ? points / max_score : 1;
    if (scale != 1)
        spdlog::warn("the gradebook's scores are scaled from {} points to the roster's {}",
                     format_score(max_score), format_score(points));
    std::vector<CsvRow> rows = roster_.rows;
    if (const auto row = points_row(); row && rows[*row][column_].empty())
        rows[*row][column_] = format_score(max_score);

    std::vector<Author> authors;
    authors.reserve(marks.size());
    for (const Mark& mark : marks) authors.push_back(mark.author);
    const Matching matching = match_authors(roster_, authors);
    const auto cell_of = [&](size_t enrolment) -> std::string& {
        return rows[roster_.students[enrolment].row][column_];
    };
    for (const size_t absent : matching.absent_from(roster_)) {
        // Canvas's mark for a student who is excused.
        if (cell_of(absent) != "EX") cell_of(absent) = "0";
    }
    for (size_t index = 0; index < marks.size(); ++index) {
        const std::optional<size_t> enrolment = matching.enrolment_of[index];
        if (enrolment && marks[index].score)
            cell_of(*enrolment) = format_score(*marks[index].score * scale);
        if (enrolment && !marks[index].score)
            spdlog::warn("{} has no score, so their cell in the gradebook is left as it was",
                         printable(authors[index].name));
    }
    std::string text =
        (roster_.has_byte_order_mark ? "\xEF\xBB\xBF" : "") + csv_line(roster_.header);
    for (const CsvRow& row : rows) text += csv_line(row);
    return text;
}

}  // namespace grader
