#include "course/roster.hpp"

#include <spdlog/fmt/fmt.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "os/error.hpp"
#include "text/display.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr size_t max_roster_bytes = 16 * mebibyte;
constexpr size_t max_title_rows = 20;
constexpr size_t max_roster_cells = 5'000'000;

struct NameColumns {
    std::optional<size_t> whole;
    std::optional<size_t> first;
    std::optional<size_t> last;

    explicit NameColumns(const Roster& roster)
        : whole(roster.column({"name", "fullname", "studentname", "student"})),
          first(roster.column({"firstname", "givenname"})),
          last(roster.column({"lastname", "surname", "familyname"})) {
        if (!whole && !(first && last))
            whole = roster.column({"login", "username", "githubusername"});
    }

    bool exist() const { return whole || (first && last); }
};

Roster::Kind kind_of(const Roster& roster) {
    if (roster.column({"id"}) && roster.column({"section", "sisloginid"}) &&
        roster.column({"student", "lastname"}))
        return Roster::Kind::canvas;
    if (roster.column({"identifier"}) && roster.column({"fullname"}) && roster.column({"grade"}))
        return Roster::Kind::moodle_worksheet;
    return roster.column({"firstname"}) && roster.column({"emailaddress", "idnumber"})
               ? Roster::Kind::moodle_gradebook
               : Roster::Kind::plain;
}

/// By the separator that gives the widest header. Rows above that are a title.
Roster find_table(const std::string& text) {
    Roster best;
    std::optional<std::string> fault;
    for (const char separator : {',', ';', '\t', '|'}) {
        std::vector<CsvRow> rows;
        try {
            rows = parse_csv(text, separator);
        } catch (const InputError& error) {
            if (separator == ',') fault = error.what();
        }
        for (size_t index = 0; index < std::min(rows.size(), max_title_rows); ++index) {
            Roster roster{.header = rows[index]};
            while (roster.header.back().empty()) roster.header.pop_back();
            if (!NameColumns(roster).exist() || roster.header.size() <= best.header.size())
                continue;
            roster.rows.assign(rows.begin() + static_cast<ptrdiff_t>(index) + 1, rows.end());
            best = std::move(roster);
        }
    }
    if (fault && best.header.size() < 2) throw InputError(*fault);
    if (!best.header.empty()) return best;
    throw InputError(
        "no row is a header; it needs a column \"name\", or \"first name\" and \"last name\", or "
        "to be a gradebook from Canvas or Moodle in English");
}

/// "Lovelace, Ada" and "Ada Lovelace" each stand for the other, as Canvas's lovelaceada does.
void add_other_orders(Enrolment& student) {
    const std::string& name = student.name;
    const size_t cut = contains(name, ",") ? name.find(',') : name.rfind(' ');
    if (cut == std::string::npos) return;
    student.aliases.push_back(std::string(trim(name.substr(cut + 1))) + " " + name.substr(0, cut));
}

class EnrolmentReader {
public:
    explicit EnrolmentReader(const Roster& roster) : roster_(roster), names_(roster) {
        for (const char* title : {"id", "idnumber", "studentid", "sisuserid", "sisloginid", "login",
                                  "username", "githubusername", "email", "emailaddress"}) {
            if (const auto column = roster.column({title})) alias_columns_.push_back(*column);
        }
    }

    /// Nothing for a row that is about the columns.
    std::optional<Enrolment> read(size_t index) const {
        const CsvRow& row = roster_.rows[index];
        Enrolment student{
            index, names_.whole ? row[*names_.whole]
                                : std::string(trim(row[*names_.first] + " " + row[*names_.last]))};
        if (!names_.whole) student.aliases.push_back(row[*names_.last] + " " + row[*names_.first]);
        if (id_column_) student.id = row[*id_column_];
        if (roster_.kind == Roster::Kind::moodle_worksheet)
            student.id = student.id.substr(student.id.find_last_not_of("0123456789") + 1);
        if (student.name.empty() || folded_name(student.name, true) == "pointspossible" ||
            row == roster_.header)
            return std::nullopt;
        add_other_orders(student);
        for (const size_t column : alias_columns_) {
            if (!row[column].empty())
                student.aliases.insert(student.aliases.end(),
                                       {row[column], row[column].substr(0, row[column].find('@'))});
        }
        return student;
    }

private:
    const Roster& roster_;
    NameColumns names_;
    std::optional<size_t> id_column_ =
        roster_.column({roster_.kind == Roster::Kind::moodle_worksheet ? "identifier" : "id"});
    std::vector<size_t> alias_columns_;
};

Roster parse_roster(std::string bytes) {
    if (bytes.starts_with("PK\3\4")) throw InputError("it is a workbook; save it as CSV");
    const bool has_mark = bytes.starts_with("\xEF\xBB\xBF");
    const std::optional<std::string> text = decode_unicode(std::move(bytes));
    if (!text || !is_valid_utf8(*text))
        throw InputError("it is not UTF-8; in the spreadsheet, save it as \"CSV UTF-8\"");
    Roster roster = find_table(*text);
    roster.has_byte_order_mark = has_mark;
    roster.kind = kind_of(roster);
    // Such as the fence or the rule of a table that was copied from Markdown.
    std::erase_if(roster.rows,
                  [](const CsvRow& row) { return folded_name(join(row, ""), true).empty(); });
    if (roster.header.size() * roster.rows.size() > max_roster_cells)
        throw InputError(fmt::format("it has more than the limit of {} cells", max_roster_cells));
    for (CsvRow& row : roster.rows) {
        while (row.size() > roster.header.size() && row.back().empty()) row.pop_back();
        if (row.size() > roster.header.size())
            throw InputError(fmt::format(
                "the row \"{}\" has more cells than the header; put a name with a comma in quotes",
                shortened(join(row, ","))));
        row.resize(roster.header.size());
    }
    const EnrolmentReader reader(roster);
    for (size_t index = 0; index < roster.rows.size(); ++index) {
        if (auto student = reader.read(index)) roster.students.push_back(std::move(*student));
    }
    if (roster.students.empty()) throw InputError("it lists no student");
    return roster;
}

}  // namespace

std::optional<size_t> Roster::column(std::initializer_list<std::string_view> titles) const {
    for (const std::string_view title : titles) {
        const auto found = std::ranges::find(
            header, title, [](const std::string& cell) { return folded_name(cell, true); });
        if (found != header.end()) return static_cast<size_t>(found - header.begin());
    }
    return std::nullopt;
}

Roster read_roster(const fs::path& path) {
    std::string bytes = read_input_file(path, max_roster_bytes);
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
    if (is_loose)
        std::erase_if(folded, [](unsigned char letter) {
            return letter < 0x80 && std::isalnum(letter) == 0;
        });
    return folded;
}

}  // namespace grader
