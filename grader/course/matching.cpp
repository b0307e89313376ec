#include "course/matching.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Without the id that keeps namesakes apart.
std::string plain_name(const Author& author) {
    const std::string suffix = " (" + author.id + ")";
    return author.name.ends_with(suffix) ? author.name.substr(0, author.name.size() - suffix.size())
                                         : author.name;
}

/// Canvas enrols one to show teachers the students' view.
bool is_test_student(const Roster& roster, const Enrolment& student) {
    return roster.kind == Roster::Kind::canvas && student.name == "Student, Test";
}

/// An empty key matches nothing.
template <class KeyOfAuthor, class KeysOfEnrolment>
void match_by(Matching& matching, const Roster& roster, const std::vector<Author>& authors,
              const KeyOfAuthor& key_of, const KeysOfEnrolment& keys_of) {
    std::map<std::string, std::set<size_t>> enrolments_by_key;
    for (const size_t index : matching.absent_from(roster)) {
        for (const std::string& key : keys_of(roster.students[index]))
            enrolments_by_key[key].insert(index);
    }
    enrolments_by_key.erase("");
    std::map<size_t, const std::set<size_t>*> candidates;
    std::map<size_t, size_t> claims;
    for (size_t index = 0; index < authors.size(); ++index) {
        const auto found = enrolments_by_key.find(key_of(authors[index]));
        if (matching.enrolment_of[index] || matching.doubtful_authors.contains(index) ||
            found == enrolments_by_key.end())
            continue;
        candidates[index] = &found->second;
        for (const size_t enrolment : found->second) ++claims[enrolment];
    }
    for (const auto& [author, own] : candidates) {
        if (own->size() == 1 && claims[*own->begin()] == 1) {
            matching.enrolment_of[author] = *own->begin();
        } else {
            matching.doubtful_authors.insert(author);
            matching.doubtful_enrolments.insert(own->begin(), own->end());
        }
    }
}

}  // namespace

std::vector<size_t> Matching::absent_from(const Roster& roster) const {
    std::set<std::optional<size_t>> taken(enrolment_of.begin(), enrolment_of.end());
    std::vector<size_t> absent;
    for (size_t index = 0; index < roster.students.size(); ++index) {
        if (!taken.contains(index) && !doubtful_enrolments.contains(index)) absent.push_back(index);
    }
    return absent;
}

Matching match_authors(const Roster& roster, const std::vector<Author>& authors) {
    Matching matching{std::vector<std::optional<size_t>>(authors.size())};
    // A school's own number for a student may happen to be the platform's for another.
    const bool has_platform_ids =
        roster.kind == Roster::Kind::canvas || roster.kind == Roster::Kind::moodle_worksheet;
    if (has_platform_ids)
        match_by(
            matching, roster, authors, [](const Author& author) { return author.id; },
            [](const Enrolment& student) { return std::vector{student.id}; });
    // The first round keeps namesakes apart where the roster has their ids too.
    for (const auto& [takes_id, is_loose] :
         {std::pair{true, true}, {false, false}, {false, true}}) {
        const auto key = [takes_id = takes_id, is_loose = is_loose](const std::string& name,
                                                                    const std::string& id) {
            if (takes_id && id.empty()) return std::string();
            return folded_name(name, is_loose) + (takes_id ? "/" + id : "");
        };
        match_by(
            matching, roster, authors,
            [&](const Author& author) {
                return has_platform_ids && !author.id.empty() ? ""
                                                              : key(plain_name(author), author.id);
            },
            [&](const Enrolment& student) {
                std::vector<std::string> keys{key(student.name, student.id)};
                for (const std::string& alias : student.aliases)
                    keys.push_back(key(alias, student.id));
                return keys;
            });
    }
    return matching;
}

void warn_of_unmatched(const Roster& roster, const std::vector<Author>& authors,
                       const Matching& matching) {
    for (size_t index = 0; index < authors.size(); ++index) {
        if (matching.doubtful_authors.contains(index)) {
            spdlog::warn(
                "the roster does not tell {} from a namesake, so the gradebook gets no score for "
                "them{}",
                printable(authors[index].name),
                roster.kind == Roster::Kind::moodle_gradebook
                    ? "; Moodle's grading worksheet has the numbers that tell them apart"
                    : "");
        } else if (!matching.enrolment_of[index]) {
            spdlog::warn("{} is not on the roster; their work is judged, and is in no gradebook",
                         printable(authors[index].name));
        }
    }
}

void warn_of_left_out(const Roster& roster, const std::vector<Author>& judged) {
    constexpr size_t max_students = 10;
    std::vector<std::string> names;
    for (const size_t index : match_authors(roster, judged).absent_from(roster)) {
        const Enrolment& student = roster.students[index];
        if (!is_test_student(roster, student)) names.push_back(printable(student.name));
    }
    if (!names.empty())
        spdlog::warn("not in the results, and so taken to have handed in nothing: {}",
                     join_first(names, max_students, "; "));
}

void add_missing_students(std::vector<Student>& students, const Roster& roster) {
    std::vector<Author> authors;
    std::set<std::string> names;
    for (const Student& student : students) {
        authors.push_back({student.name, student.id});
        names.insert(student.name);
    }
    const Matching matching = match_authors(roster, authors);
    warn_of_unmatched(roster, authors, matching);
    for (const size_t index : matching.absent_from(roster)) {
        const Enrolment& student = roster.students[index];
        if (is_test_student(roster, student)) continue;
        std::string name = student.name;
        if (names.contains(name) && !student.id.empty())
            name = fmt::format("{} ({})", student.name, student.id);
        for (size_t number = 2; !names.insert(name).second; ++number)
            name = fmt::format("{} ({})", student.name, number);
        students.push_back(
            {.name = name,
             .id = student.id,
             .settled = Preparation{Preparation::Kind::missing, "nothing was handed in"}});
    }
    std::ranges::sort(students, {}, &Student::name);
}

}  // namespace grader
