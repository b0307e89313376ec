#include "course/gradebook.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <numeric>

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
    cell = std::string(trim(cell));
    if (kind == Roster::Kind::canvas) RE2::Replace(&cell, R"( \(\d+\)$)", "");
    if (kind == Roster::Kind::moodle_gradebook)
        RE2::Replace(&cell, R"((?i)^(?:[^:]+: )?(.*?)(?: \(real\))?$)", R"(\1)");
    return folded_title(cell) == folded_title(title);
}

/// The last point or comma starts the decimals: 2,5 and 1,000.00 and 1 000,00.
std::optional<double> number_in(std::string cell) {
    RE2::GlobalReplace(&cell, R"([\s\pZ'’])", "");
    while (RE2::Replace(&cell, R"([.,](\d+[.,]))", R"(\1)")) {
    }
    return parse_decimal(replace_all(cell, ",", "."));
}

/// Not a mere "-1,50", "+49 30 1234" or "- extra time".
bool is_formula(const std::string& cell) {
    static const RE2 formula(R"((?s)^\s*(?:[=＝]|[-+@＋－＠].*(?:\w\(|\||\w!\w)))");
    return RE2::PartialMatch(cell, formula);
}

/// Canvas's marks for a student who is excused, and for one who was not given the assignment.
bool is_excused(const std::string& cell) {
    return folded_name(cell, true) == "ex" || folded_name(cell, true) == "excused";
}

bool is_not_assigned(const std::string& cell) {
    return folded_name(cell, false) == "n/a";
}

/// In the order in which Canvas's importer looks for them.
std::vector<size_t> canvas_identity_columns(const Roster& roster) {
    std::vector<size_t> columns = roster.name_columns;
    for (const char* title :
         {"id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section"}) {
        if (const auto column = roster.column({title})) columns.push_back(*column);
    }
    return columns;
}

}  // namespace

Gradebook::Gradebook(Roster roster, const std::string& title) : roster_(std::move(roster)) {
    if (roster_.kind != Roster::Kind::moodle_worksheet) {
        choose_column(title);
    } else if (roster_.column({"scale"}) && !roster_.column({"maximumgrade"})) {
        throw InputError(
            "the worksheet has a Scale, so Moodle takes only that scale's words as grades, and "
            "grader gives points; set the assignment's grade type to Point and download the "
            "worksheet again, or write the scores with --csv");
    } else {
        column_ = roster_.column({"grade"}).value();
        if (const auto time = roster_.column({"lastmodifiedgrade"}))
            first_comment_column_ = *time + 1;
    }
    points_ = stated_points();
}

void Gradebook::choose_column(const std::string& title) {
    std::vector<std::string> matches;
    for (size_t index = 0; index < roster_.header.size(); ++index) {
        if (!is_column_for(roster_.header[index], title, roster_.kind)) continue;
        matches.push_back(roster_.header[index]);
        column_ = index;
    }
    if (matches.size() > 1)
        throw InputError(printable("the roster has several columns for " + title + ": " +
                                   join(matches, ", ") + "; choose one with --gradebook-column"));
    if (matches.empty()) {
        column_ = roster_.header.size();
        roster_.header.push_back(title);
        for (CsvRow& row : roster_.rows) row.emplace_back();
        if (roster_.kind != Roster::Kind::plain)
            spdlog::warn(
                "the roster has no column for {}, so one is added; --gradebook-column names "
                "another",
                printable(title));
    }
    const bool is_canvas = roster_.kind == Roster::Kind::canvas;
    if (std::ranges::count(is_canvas ? canvas_identity_columns(roster_) : roster_.name_columns,
                           column_) > 0)
        throw InputError(printable(
            "the column " + title +
            " holds the students' names or numbers; choose another with --gradebook-column"));
}

double Gradebook::stated_points() const {
    std::string cell(roster_.points_row ? trim(roster_.rows[*roster_.points_row][column_]) : "");
    const auto most = roster_.column({"maximumgrade"});
    for (size_t index = 0; most && cell.empty() && index < roster_.students.size(); ++index)
        cell = trim(roster_.rows[roster_.students[index].row][*most]);
    if (cell.empty()) return 0;
    // Moodle may write three decimals, but Canvas never does.
    const bool is_ambiguous = RE2::FullMatch(
        cell, roster_.points_row ? R"([1-9]\d{0,2}[.,]\d{3})" : R"([1-9]\d{0,2},\d{3})");
    const std::optional<double> points = number_in(cell);
    if (points && *points >= 0 && !is_ambiguous) return *points;
    throw InputError(printable(fmt::format(
        "the roster gives \"{}\" as the points of {}, which {}; write them like 1000 or 2.5",
        shortened(cell), shortened(roster_.header[column_]),
        is_ambiguous ? "could be thousands or decimals" : "is no number of points")));
}

std::map<size_t, std::string> Gradebook::new_grades(const std::vector<Mark>& marks,
                                                    double scale) const {
    std::vector<Author> authors;
    std::vector<std::optional<double>> scores;
    std::vector<Author> missing;
    for (const Mark& mark : marks) {
        (mark.is_missing ? missing : authors).push_back(mark.author);
        if (!mark.is_missing) scores.push_back(mark.score);
    }
    const Matching matching = match_authors(roster_, authors);
    std::vector<size_t> absent = matching.absent_from(roster_);
    // Moodle counts an essay alone as submitted.
    for (const std::vector<size_t>& own : match_authors(roster_, missing).enrolments_of) {
        std::ranges::copy_if(own, std::back_inserter(absent), [&](size_t index) {
            return roster_.students[index].has_submitted &&
                   matching.doubtful_enrolments.contains(index) &&
                   matching.doubtful_enrolments.at(index) != Doubt::namesake;
        });
    }

    std::map<size_t, std::string> grades;
    for (const size_t index : absent) {
        const size_t row = roster_.students[index].row;
        const std::string& cell = roster_.rows[row][column_];
        if (!is_excused(cell) && !(roster_.kind == Roster::Kind::canvas && is_not_assigned(cell)))
            grades[row] = "0";
    }
    for (size_t author = 0; author < authors.size(); ++author) {
        for (const size_t index : matching.enrolments_of[author]) {
            const Enrolment& student = roster_.students[index];
            const std::optional<double>& score = scores[author];
            if (is_excused(roster_.rows[student.row][column_])) {
                spdlog::warn("{} is excused, so their work gets no grade", printable(student.name));
            } else if (score) {
                grades[student.row] = format_score(*score * scale);
            } else {
                spdlog::warn("{} has no score, so their grade is left as it was",
                             printable(student.name));
            }
        }
    }
    return grades;
}

std::vector<size_t> Gradebook::written_columns() const {
    std::vector<size_t> columns(roster_.header.size());
    std::iota(columns.begin(), columns.end(), 0);
    if (roster_.kind != Roster::Kind::canvas) return columns;
    // Canvas imports every cell that differs from its own, which would undo later changes.
    columns = canvas_identity_columns(roster_);
    columns.push_back(column_);
    return columns;
}

std::string Gradebook::line_of(const CsvRow& row, const std::vector<size_t>& columns) const {
    std::vector<std::string> cells;
    for (const size_t column : columns) {
        const std::string& cell = row[column];
        cells.push_back(
            std::ranges::count(roster_.name_columns, column) > 0
                ? csv_text_cell(cell)
                : csv_cell(column < first_comment_column_ && is_formula(cell) ? "'" + cell : cell));
    }
    return join(cells, ",") + "\r\n";
}

std::string Gradebook::to_csv(const std::vector<Mark>& marks, double max_score) const {
    const double scale = points_ > 0 && max_score > 0 ? points_ / max_score : 1;
    if (scale != 1)
        spdlog::warn("the gradebook's scores are scaled from {} points to the roster's {}",
                     format_score(max_score), format_score(points_));
    const std::map<size_t, std::string> grades = new_grades(marks, scale);
    const std::vector<size_t> columns = written_columns();
    std::string text =
        (roster_.has_byte_order_mark ? "\xEF\xBB\xBF" : "") + line_of(roster_.header, columns);
    for (size_t index = 0; index < roster_.rows.size(); ++index) {
        CsvRow row = roster_.rows[index];
        std::string& cell = row[column_];
        if (index == roster_.points_row && trim(cell).empty()) cell = format_score(max_score);
        if (grades.contains(index)) cell = grades.at(index);
        // Canvas would take an old or empty cell in place of a later grade, and gives any member's
        // cell to the whole group.
        const bool is_new = index == roster_.points_row || grades.contains(index);
        const bool is_left_out = roster_.kind == Roster::Kind::canvas &&
                                 ((!is_new && !is_excused(cell)) ||
                                  trim(row[roster_.name_columns[0]] + row[columns[1]]).empty());
        if (!is_left_out) text += line_of(row, columns);
    }
    return text;
}

}  // namespace grader
