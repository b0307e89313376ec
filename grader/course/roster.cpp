#include "course/roster.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "os/error.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

bool is_worksheet(const Roster& roster) {
    return roster.column({"identifier"}) && roster.column({"grade"}) &&
           roster.column({"fullname", "gradecanbechanged", "lastmodifiedgrade", "maximumgrade"});
}

/// Empty for a row that is no header.
std::vector<size_t> name_columns_of(const Roster& roster) {
    // An anonymous worksheet has no names.
    if (is_worksheet(roster)) return {roster.column({"fullname", "identifier"}).value()};
    const auto first = roster.column({"firstname", "givenname"});
    const auto last = roster.column({"lastname", "surname", "familyname"});
    // In Canvas's export, any other column with such a title is the teacher's own.
    if (roster.column({"sisloginid"})) {
        if (last == 0 && first) return {*last, *first};
        if (roster.column({"student"}) == 0) return {0};
    }
    if (const auto whole = roster.column({"name", "fullname", "studentname", "student"}))
        return {*whole};
    if (first && last) return {*last, *first};
    const auto login = roster.column({"login", "username", "githubusername"});
    return login ? std::vector{*login} : std::vector<size_t>();
}

/// A school's own list may have "ID" and "Section" too, with other numbers.
bool is_from_canvas(const Roster& roster) {
    const auto names_assignment = [](const std::string& title) {
        return RE2::PartialMatch(title, R"( \(\d+\)\s*$)");
    };
    return roster.column({"id"}) && roster.column({"student", "lastname"}) &&
           (roster.column({"sisloginid", "sisuserid"}) ||
            (roster.column({"section"}) &&
             (roster.points_row || std::ranges::any_of(roster.header, names_assignment))));
}

Roster::Kind kind_of(const Roster& roster) {
    if (is_from_canvas(roster)) return Roster::Kind::canvas;
    if (is_worksheet(roster)) return Roster::Kind::moodle_worksheet;
    return roster.column({"firstname"}) && roster.column({"emailaddress", "idnumber"})
               ? Roster::Kind::moodle_gradebook
               : Roster::Kind::plain;
}

/// "Lovelace, Ada" and "Ada Lovelace" each stand for the other, as Canvas's lovelaceada does.
void add_other_orders(Enrolment& student) {
    const std::string& name = student.name;
    const size_t cut = contains(name, ",") ? name.find(',') : name.rfind(' ');
    if (cut == std::string::npos) return;
    student.aliases.push_back(std::string(trim(name.substr(cut + 1))) + " " + name.substr(0, cut));
}

/// What a teacher or a spreadsheet adds below the students.
bool is_summary(const std::string& cell) {
    static const RE2 label(
        R"((grand|sub|class|overall|group)?(totals?|sum|average|mean|median|count))"
        R"((students?|points|score|grade)?|(totals?|count)\d+(students)?)");
    return RE2::FullMatch(folded_name(cell, true), label) && !RE2::PartialMatch(cell, R"(\pL\d)");
}

class EnrolmentReader {
public:
    explicit EnrolmentReader(const Roster& roster) : roster_(roster) {
        for (const char* title : {"id", "idnumber", "studentid", "sisuserid", "sisloginid", "login",
                                  "username", "githubusername", "email", "emailaddress"}) {
            if (const auto column = roster.column({title})) alias_columns_.push_back(*column);
        }
    }

    /// Nothing for a row that is about the columns.
    std::optional<Enrolment> read(size_t index) const {
        const auto cell = [&](std::optional<size_t> column) {
            return column ? std::string(trim(roster_.rows[index][*column])) : "";
        };
        const std::vector<size_t>& names = roster_.name_columns;
        Enrolment student{index, cell(names[0]), cell(id_column_)};
        if (names.size() > 1) {
            student.aliases.push_back(student.name + " " + cell(names[1]));
            student.name = trim(cell(names[1]) + " " + cell(names[0]));
        }
        if (student.name.empty() || index == roster_.points_row ||
            roster_.rows[index] == roster_.header)
            return std::nullopt;
        const bool starts_with_name = std::ranges::count(names, size_t{0}) > 0;
        const bool has_email = contains(join(roster_.rows[index], ""), "@");
        const bool has_login = roster_.kind == Roster::Kind::canvas &&
                               !cell(login_column_).empty() && !parse_decimal(cell(login_column_));
        if (!has_email && !has_login &&
            (is_summary(student.name) || (!starts_with_name && is_summary(cell(0)))))
            return std::nullopt;
        if (is_worksheet_) {
            student.team = cell(team_column_);
            student.has_submitted = in_lowercase(cell(status_column_)).starts_with("submitted");
            // As in "Submitted for grading - 2 hours 5 mins late - Graded".
            student.is_late = RE2::PartialMatch(cell(status_column_), R"((?i)\blate\b)");
        }
        if (is_worksheet_ || roster_.kind == Roster::Kind::canvas)
            student.id = platform_id(student);
        add_other_orders(student);
        for (const size_t column : alias_columns_) {
            if (const std::string alias = cell(column); !alias.empty())
                student.aliases.insert(student.aliases.end(),
                                       {alias, alias.substr(0, alias.find('@'))});
        }
        return student;
    }

private:
    const Roster& roster_;
    bool is_worksheet_ = roster_.kind == Roster::Kind::moodle_worksheet;
    std::optional<size_t> id_column_ = roster_.column({is_worksheet_ ? "identifier" : "id"});
    std::optional<size_t> login_column_ = roster_.column({"sisloginid"});
    std::optional<size_t> team_column_ = roster_.column({"group"});
    std::optional<size_t> status_column_ = roster_.column({"status"});
    std::vector<size_t> alias_columns_;

    /// Work is matched by it alone, so one that a spreadsheet has rewritten would give a 0.
    std::string platform_id(const Enrolment& student) const {
        static const RE2 participant(R"(\D*(\d+))");
        // A tool that sees the empty cell beside "Points Possible" may write 101.0.
        static const RE2 number(R"(0*(\d+)(?:\.0)?)");
        std::string id;
        if (RE2::FullMatch(student.id, is_worksheet_ ? participant : number, &id)) return id;
        throw InputError(fmt::format(
            "the {} of {} is \"{}\", and not the number that {} gave; use the file as it was "
            "downloaded",
            roster_.header[id_column_.value()], shortened(student.name), shortened(student.id),
            is_worksheet_ ? "Moodle" : "Canvas"));
    }
};

Roster parse_roster(std::string bytes) {
    CsvTable table = parse_table(
        std::move(bytes),
        [](const CsvRow& row) { return !name_columns_of({.header = row}).empty(); },
        "a column \"name\", or \"first name\" and \"last name\", or to be a gradebook from Canvas "
        "or Moodle in English");
    Roster roster{.has_byte_order_mark = table.has_byte_order_mark,
                  .header = std::move(table.header),
                  .rows = std::move(table.rows)};
    roster.name_columns = name_columns_of(roster);
    const auto points = std::ranges::find_if(roster.rows, [&](const CsvRow& row) {
        return folded_name(row[0], true) == "pointspossible" ||
               folded_name(row[roster.name_columns[0]], true) == "pointspossible";
    });
    if (points != roster.rows.end())
        roster.points_row = static_cast<size_t>(points - roster.rows.begin());
    roster.kind = kind_of(roster);
    const EnrolmentReader reader(roster);
    for (size_t index = 0; index < roster.rows.size(); ++index) {
        if (auto student = reader.read(index)) roster.students.push_back(std::move(*student));
    }
    if (roster.students.empty()) throw InputError("it lists no student");
    return roster;
}

}  // namespace

bool Roster::has_id(const std::string& id) const {
    return std::ranges::find(students, id, &Enrolment::id) != students.end();
}

Roster read_roster(const fs::path& path) {
    std::string bytes = read_input_file(path, max_table_bytes);
    try {
        return parse_roster(std::move(bytes));
    } catch (const InputError& error) {
        throw InputError(printable(path.string() + ": " + error.what()));
    }
}

std::string folded_name(const std::string& name, bool is_loose) {
    const std::string valid = to_valid_utf8(name);
    utf8proc_uint8_t* mapped = nullptr;
    const int options = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
                        (is_loose ? UTF8PROC_STRIPMARK : 0);
    const utf8proc_ssize_t size =
        ::utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid),
                       &mapped, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
    if (size < 0) throw std::bad_alloc();
    std::string folded =
        join(split_words({reinterpret_cast<const char*>(mapped), static_cast<size_t>(size)}), " ");
    static const RE2 no_letter(R"([^\pL\pN]+)");
    if (is_loose) RE2::GlobalReplace(&folded, no_letter, "");
    return folded;
}

bool has_unreadable_bytes(const std::string& name) {
    static const RE2 spelled_out(R"(\\x[89a-f][0-9a-f])");
    return RE2::PartialMatch(name, spelled_out);
}

}  // namespace grader
