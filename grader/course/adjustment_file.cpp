#include "course/adjustment_file.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr double max_adjusted_points = 1e9;

std::optional<size_t> adjusted_name_column(const CsvRow& header) {
    return column_titled(header, {"name", "student", "studentname", "fullname"});
}

bool is_adjustments_header(const CsvRow& row) {
    return adjusted_name_column(row) && column_titled(row, {"points"});
}

/// With `has_decimal_commas`, a point may separate thousands.
double adjusted_points(const std::string& cell, const std::string& name, bool has_decimal_commas) {
    // A spreadsheet may put an apostrophe before a sign, and a word processor a dash for a minus.
    static const RE2 number(R"('?([-+−–]?)[\s\pZ]*([\d.,].*))");
    static const RE2 thousands(R"([1-9]\d{0,2}[.,]\d{3})");
    std::string sign;
    std::string digits;
    std::optional<double> points;
    if (RE2::FullMatch(cell, number, &sign, &digits))
        points = parse_decimal(replace_all(digits, ",", "."));
    const bool is_ambiguous = has_decimal_commas && RE2::FullMatch(digits, thousands);
    if (points && *points <= max_adjusted_points && !is_ambiguous)
        return sign.empty() || sign == "+" || *points == 0 ? *points : -*points;
    throw InputError(
        fmt::format("the points of {} are \"{}\", which {}; write them like 2, -1.5 or 0",
                    shortened(name), shortened(cell),
                    is_ambiguous ? "could be thousands or decimals" : "is no number of points"));
}

/// All that each student may be called, from the most exact to the least.
class StudentNames {
public:
    StudentNames(const std::vector<Author>& students, const Roster* roster) : students_(students) {
        const Matching matching = roster != nullptr ? match_authors(*roster, students) : Matching();
        for (size_t index = 0; index < students.size(); ++index) {
            exact_[students[index].name].insert(index);
            add(students[index].name, index);
            add(students[index].id, index);
            // One member's name must not change the score of a whole team.
            if (roster == nullptr || matching.enrolments_of[index].size() != 1) continue;
            const Enrolment& enrolment = roster->students[matching.enrolments_of[index][0]];
            add(enrolment.name, index);
            for (const std::string& alias : enrolment.aliases) add(alias, index);
        }
    }

    const std::string& own_name_of(const std::string& name) const {
        for (const auto& [known, key] :
             {std::pair(&exact_, name), std::pair(&folded_, folded_name(name, false)),
              std::pair(&loose_, folded_name(name, true))}) {
            const auto found = known->find(key);
            if (found == known->end() || key.empty()) continue;
            const std::vector<std::string> names =
                transformed(found->second, [&](size_t index) { return students_[index].name; });
            if (names.size() == 1) return students_[*found->second.begin()].name;
            throw InputError(fmt::format("\"{}\" could be any of {}; write one of those names",
                                         shortened(name), join_first(names, 5, "; ")));
        }
        const auto nearest = nearest_word(name, transformed(students_, &Author::name));
        throw InputError(fmt::format("no student is named \"{}\"{}", shortened(name),
                                     nearest ? "; did you mean \"" + *nearest + "\"?" : ""));
    }

private:
    using Index = std::map<std::string, std::set<size_t>>;

    const std::vector<Author>& students_;
    Index exact_;
    Index folded_;
    Index loose_;

    void add(const std::string& name, size_t index) {
        folded_[folded_name(name, false)].insert(index);
        loose_[folded_name(name, true)].insert(index);
    }
};

std::vector<Adjustment> adjustments_in(const CsvTable& table, const StudentNames& names) {
    const size_t name_column = adjusted_name_column(table.header).value();
    const auto points_column = column_titled(table.header, {"points"});
    const auto reason_column =
        column_titled(table.header, {"reason", "reasons", "comment", "comments", "note", "notes"});
    const bool has_decimal_commas = std::ranges::any_of(
        table.rows, [&](const CsvRow& row) { return contains(row[points_column.value()], ","); });
    std::vector<Adjustment> adjustments;
    for (const CsvRow& row : table.rows) {
        const auto cell = [&](std::optional<size_t> column) {
            return column ? std::string(trim(row[*column])) : "";
        };
        const std::string name = cell(name_column);
        const std::string points = cell(points_column);
        const std::string reason = join(split_words(cell(reason_column)), " ");
        // As in a list of the whole class, of which only some rows are filled in.
        if ((points.empty() && reason.empty()) || row == table.header) continue;
        if (name.empty())
            throw InputError(fmt::format("the row \"{}\" has no name", shortened(join(row, ","))));
        if (RE2::FullMatch(fmt::format("{},{}", points, reason), R"([-+]?\d+,\d+)"))
            throw InputError(fmt::format(
                "the row \"{}\" has a number for its reason; write decimals with a point",
                shortened(join(row, ","))));
        adjustments.push_back(
            {names.own_name_of(name), adjusted_points(points, name, has_decimal_commas), reason});
    }
    return adjustments;
}

}  // namespace

std::vector<Adjustment> read_adjustments(const fs::path& path, const std::vector<Author>& students,
                                         const Roster* roster) {
    std::string bytes = read_input_file(path, max_table_bytes);
    try {
        return adjustments_in(parse_table(std::move(bytes), is_adjustments_header,
                                          R"(the columns "name", "points" and "reason")"),
                              StudentNames(students, roster));
    } catch (const InputError& error) {
        throw InputError(printable(path.string() + ": " + error.what()));
    }
}

}  // namespace grader
