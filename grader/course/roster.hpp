#pragma once

#include <optional>

#include "course/csv_table.hpp"
#include "os/file.hpp"

namespace grader {

/// One student's row.
struct Enrolment {
    /// An index into the roster's rows.
    size_t row = 0;
    std::string name;
    /// The platform's number for them, where the roster has it.
    std::string id = {};
    /// Whatever else a download or a folder may call them.
    std::vector<std::string> aliases = {};
    /// Only Moodle's worksheet has these three.
    std::string team = {};
    bool has_submitted = false;
    bool is_late = false;
};

/// A list of a class, as a spreadsheet or a learning platform saved it.
struct Roster {
    enum class Kind { plain, canvas, moodle_gradebook, moodle_worksheet };

    Kind kind = Kind::plain;
    bool has_byte_order_mark = false;
    CsvRow header = {};
    /// All below the header. Each has at least as many cells.
    std::vector<CsvRow> rows = {};
    std::vector<Enrolment> students = {};
    /// The whole name's, or the last name's and the first name's.
    std::vector<size_t> name_columns = {};
    /// Canvas's "Points Possible".
    std::optional<size_t> points_row = {};

    bool has_id(const std::string& id) const;
    std::optional<size_t> column(std::initializer_list<std::string_view> titles) const {
        return column_titled(header, titles);
    }
};

/// Throws InputError that names the cause.
Roster read_roster(const fs::path& path);

/// Without letter case and runs of spaces. If `is_loose`, also without accents, and all but letters
/// and digits.
std::string folded_name(const std::string& name, bool is_loose);

/// Whether a download's name for someone has bytes that were not UTF-8, and are spelled out.
bool has_unreadable_bytes(const std::string& name);

}  // namespace grader
