// The patterns are in Latin-1, because file names need not be UTF-8.
#include "course/canvas_names.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "os/error.hpp"
#include "submission/start.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

using Readings = std::vector<Ownership>;

/// What follows the student: FILE-ID_NAME, or a page for what they typed in.
std::optional<Ownership> with_file(Ownership own, const std::string& rest) {
    static const RE2 upload(R"(([1-9]\d{0,17})_(.+))", RE2::Latin1);
    if (RE2::FullMatch(rest, upload, &own.serial, &own.file_name)) return own;
    own.file_name = rest;
    return rest == "text.html" || rest == "link.html" ? std::optional(own) : std::nullopt;
}

/// A quiz's download has no mark between the name and the id.
Readings quiz_readings(const std::string& name) {
    static const RE2 answer(R"(([-\w]*?)(\d{1,18})_question_\d+_(.+))", RE2::Latin1);
    std::string student;
    std::string digits;
    std::string rest;
    Readings readings;
    if (!RE2::FullMatch(name, answer, &student, &digits, &rest)) return readings;
    // Only an assignment's download has a number between underscores this early.
    if (RE2::PartialMatch(student, R"(_\d+_)")) return readings;
    for (size_t cut = 0; cut < digits.size(); ++cut) {
        const std::string id = digits.substr(cut);
        const std::string start = student + digits.substr(0, cut);
        const auto own = with_file({start.empty() ? id : start, id}, rest);
        if (own && id[0] != '0') readings.push_back(*own);
    }
    return readings;
}

void prefer_enrolled(Readings& readings, const Roster& roster) {
    const bool has_ids = roster.kind == Roster::Kind::canvas;
    narrow_to(readings, [&](const Ownership& own) {
        return std::ranges::any_of(roster.students, [&](const Enrolment& student) {
            return (!has_ids || student.id == own.id) && is_canvas_name_of(own.student, student);
        });
    });
    if (has_ids) narrow_to(readings, [&](const Ownership& own) { return roster.has_id(own.id); });
}

/// Names end in small numbers, and ids are seldom small.
const Ownership& likeliest(const Readings& readings) {
    const auto found =
        std::ranges::find_if(readings, [](const Ownership& own) { return own.id.size() > 2; });
    return found == readings.end() ? readings.front() : *found;
}

std::string without_uuid(std::string file_name) {
    static const RE2 uuid(R"(^(.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(\..*)?$)",
                          RE2::Latin1);
    RE2::Replace(&file_name, uuid, R"(\1\2)");
    return file_name;
}

/// Without the "-1" or "-UUID" that Canvas adds to a name which was uploaded before.
std::string without_upload_suffix(const std::string& file_name) {
    // Before all of an extension such as .tar.gz or .test.js, or in older versions its last part.
    static const RE2 number(R"(^(.+?)-[1-9]\d?((?:\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?$)",
                            RE2::Latin1);
    std::string plain = without_uuid(file_name);
    if (plain == file_name) RE2::Replace(&plain, number, R"(\1\2)");
    return plain;
}

std::string without_any_suffix(std::string name) {
    for (std::string shorter; (shorter = without_upload_suffix(name)) != name;) name = shorter;
    return name;
}

}  // namespace

std::vector<Ownership> canvas_readings(const std::string& name) {
    static const RE2 anonymous(R"((LATE_)?(anon_[A-Za-z0-9]{5})_(.+))", RE2::Latin1);
    static const RE2 named(R"((.*?)_((?i:late)_)?([1-9]\d*)_(.+))", RE2::Latin1);
    static const RE2 further(R"((LATE_)?([1-9]\d*)_(.+))", RE2::Latin1);
    Ownership own;
    std::string late;
    std::string rest;
    if (RE2::FullMatch(name, anonymous, &late, &own.student, &rest)) {
        own.is_late = !late.empty();
        if (const auto whole = with_file(own, rest)) return {*whole};
    }
    Readings readings = quiz_readings(name);
    if (!readings.empty() || !RE2::FullMatch(name, named, &own.student, &late, &own.id, &rest))
        return readings;
    // Canvas leaves nothing of a name that has no letter or digit.
    const Ownership shorter{.student = own.student.empty() ? own.id : own.student,
                            .id = own.id,
                            .is_late = !late.empty()};
    if (const auto whole = with_file(shorter, rest)) readings.push_back(*whole);
    // Canvas takes _DIGITS_ out of a name, so only one number can be left at its end.
    if (!name.starts_with(own.student + "_" + own.id + "_")) return readings;
    Ownership longer{own.student + "_" + own.id};
    std::string file;
    if (RE2::FullMatch(rest, further, &late, &longer.id, &file)) {
        longer.is_late = !late.empty();
        if (const auto whole = with_file(longer, file)) readings.push_back(*whole);
    }
    return readings;
}

std::map<std::string, Ownership> canvas_owners(const std::vector<std::string>& names,
                                               const Roster* roster) {
    std::map<std::string, Readings> readings_of;
    std::set<std::pair<std::string, std::string>> sure_students;
    for (const std::string& name : names) {
        Readings readings = canvas_readings(name);
        if (readings.size() > 1 && roster != nullptr) prefer_enrolled(readings, *roster);
        if (readings.size() == 1) sure_students.emplace(readings[0].student, readings[0].id);
        if (!readings.empty()) readings_of[name] = std::move(readings);
    }
    std::map<std::string, Ownership> owners;
    std::vector<std::string> unsure;
    for (auto& [name, readings] : readings_of) {
        narrow_to(readings, [&](const Ownership& own) {
            return sure_students.contains({own.student, own.id});
        });
        const Ownership& own = owners[name] = likeliest(readings);
        if (readings.size() == 1) continue;
        if (roster != nullptr && roster->kind == Roster::Kind::canvas) {
            if (!roster->has_id(own.id)) continue;
            throw InputError(printable(fmt::format(
                "{} could be the work of the student with the ID {} or {}, and both are on the "
                "roster; rename it so that only letters stand before the right ID",
                name, readings[0].id, readings[1].id)));
        }
        if (!contains(name, "_question_"))
            unsure.push_back(printable(fmt::format("{} from {}", own.file_name, own.student)));
    }
    if (!unsure.empty())
        spdlog::warn(
            "a number could end a student's name or start their file's, and only Canvas's "
            "gradebook as --roster tells which; taken as {}",
            join_first(unsure, 5, "; "));
    return owners;
}

bool is_anonymous_code(const std::string& student) {
    static const RE2 code("anon_[A-Za-z0-9]{5}", RE2::Latin1);
    return RE2::FullMatch(student, code);
}

bool is_canvas_name_of(const std::string& name, const Enrolment& student) {
    // An export with two columns for the name leaves out its suffix.
    static const RE2 suffix("(jr|sr|ii|iii|iv|esq)?");
    const std::string letters = folded_name(name, true);
    const auto fits = [&](const std::string& known) {
        const std::string start = folded_name(known, true);
        return letters.starts_with(start) && RE2::FullMatch(letters.substr(start.size()), suffix);
    };
    return fits(student.name) || std::ranges::any_of(student.aliases, fits);
}

std::vector<std::string> own_file_names(const std::vector<std::string>& files,
                                        const std::function<bool(const std::string&)>& is_wanted) {
    std::map<std::string, std::set<std::string>> series;
    for (const std::string& file : files) series[without_any_suffix(file)].insert(file);
    std::set<std::string> taken(files.begin(), files.end());
    std::map<std::string, std::string> own_name_of;
    std::vector<std::string> names;
    for (const std::string& file : files) {
        const std::string plain = without_upload_suffix(file);
        const std::string first = without_any_suffix(file);
        // The numbers of part-1.py and part-2.py are the student's own.
        const bool is_numbered_by_student =
            plain == first && series[first].size() > 1 && without_uuid(file) == file;
        const bool is_canvas_suffix =
            plain != file &&
            (is_wanted(plain) == is_wanted(file) ? !is_numbered_by_student : is_wanted(plain));
        const bool is_renamed = is_canvas_suffix && taken.insert(plain).second;
        names.push_back(own_name_of.emplace(file, is_renamed ? plain : file).first->second);
    }
    return names;
}

}  // namespace grader
