#include "course/matching.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "course/canvas_names.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Without the id that keeps namesakes apart.
std::string plain_name(const Author& author) {
    const std::string suffix = " (" + author.id + ")";
    return author.name.ends_with(suffix) ? author.name.substr(0, author.name.size() - suffix.size())
                                         : author.name;
}

/// As Moodle spells a group's name in a download. It first escapes the name for HTML, and then
/// drops the ampersands with the other unsafe characters.
std::string as_moodle_folder(const std::string& group) {
    static const RE2 unsafe(R"([&<>"`|':\\/]|(amp|lt|gt|quot);)");
    std::string name = replace_all(group, "_", " ");
    RE2::GlobalReplace(&name, unsafe, "");
    return folded_name(name, false);
}

std::set<std::string> words_in(std::string name) {
    static const RE2 separator(R"([-_.,@()])");
    RE2::GlobalReplace(&name, separator, " ");
    std::set<std::string> words;
    for (const std::string& word : split_words(name)) words.insert(folded_name(word, true));
    words.erase("");
    return words;
}

/// A name, to look for the parts of others in.
struct NameParts {
    std::string name;
    std::set<std::string> words = words_in(name);
    std::string letters = folded_name(name, true);

    bool shares_any(const std::set<std::string>& others) const {
        return std::ranges::any_of(others, [&](const std::string& word) {
            return words.contains(word) || (word.size() >= 3 && contains(letters, word));
        });
    }
};

class Matcher {
public:
    Matcher(const Roster& roster, const std::vector<Author>& authors)
        : roster_(roster), authors_(authors) {}

    Matching match() && {
        if (is_worksheet()) match_teams();
        // A school's own number for a student may happen to be the platform's for another.
        if (has_platform_ids()) match_ids();
        // The first round keeps namesakes apart where the roster has their ids too.
        match_names(/*takes_id=*/true, /*is_loose=*/true);
        for (const bool is_loose : {false, true}) match_names(/*takes_id=*/false, is_loose);
        doubt_absences();
        return std::move(matching_);
    }

private:
    const Roster& roster_;
    const std::vector<Author>& authors_;
    Matching matching_{std::vector<std::vector<size_t>>(authors_.size())};

    bool is_worksheet() const { return roster_.kind == Roster::Kind::moodle_worksheet; }
    bool has_platform_ids() const { return is_worksheet() || roster_.kind == Roster::Kind::canvas; }

    bool is_open(size_t author) const {
        return matching_.enrolments_of[author].empty() &&
               !matching_.doubtful_authors.contains(author);
    }

    void doubt(const std::vector<size_t>& enrolments, Doubt why) {
        for (const size_t index : enrolments) matching_.doubtful_enrolments.emplace(index, why);
    }

    /// The number in a team's folder is the group's, which no worksheet has.
    void match_teams() {
        std::map<std::string, std::vector<size_t>> members;
        for (size_t index = 0; index < roster_.students.size(); ++index)
            members[as_moodle_folder(roster_.students[index].team)].push_back(index);
        members.erase("");
        std::map<std::string, std::vector<size_t>> claimants;
        for (size_t index = 0; index < authors_.size(); ++index)
            claimants[as_moodle_folder(plain_name(authors_[index]))].push_back(index);
        for (const auto& [team, authors] : claimants) {
            const auto found = members.find(team);
            if (found == members.end()) continue;
            const std::vector<size_t>& rows = found->second;
            const auto is_in_first_team = [&](size_t row) {
                return roster_.students[row].team == roster_.students[rows[0]].team;
            };
            if (authors.size() == 1 && std::ranges::all_of(rows, is_in_first_team)) {
                matching_.enrolments_of[authors[0]] = rows;
            } else {
                matching_.doubtful_authors.insert(authors.begin(), authors.end());
                doubt(rows, Doubt::namesake);
            }
        }
    }

    /// Whether the author's number is of the kind that the row's is.
    bool is_same_kind_of_id(const Author& author, const Enrolment& student) const {
        const std::string name = plain_name(author);
        if (!is_worksheet())
            return is_canvas_name_of(name, student) ||
                   (name == in_lowercase(name) && !contains(name, " "));
        if (has_unreadable_bytes(name)) return student.team.empty();
        // Before version 4.1, each member of a team has a folder TEAM-NAME with their own number.
        const std::string prefix = student.team.empty() ? "" : as_moodle_folder(student.team) + "-";
        const std::string folded = as_moodle_folder(name);
        if (!folded.starts_with(prefix)) return folded == as_moodle_folder(student.name);
        const std::string own = folded.substr(prefix.size());
        return own == "participant" || student.name == "Participant " + student.id ||
               NameParts{own}.shares_any(words_in(student.name));
    }

    void match_ids() {
        std::map<std::string, std::vector<const Enrolment*>> students_by_id;
        for (const Enrolment& student : roster_.students)
            students_by_id[student.id].push_back(&student);
        match_by(
            [&](const Author& author) {
                const auto fits = [&](const Enrolment* student) {
                    return is_same_kind_of_id(author, *student);
                };
                return std::ranges::any_of(students_by_id[author.id], fits) ? author.id : "";
            },
            [](const Enrolment& student) { return std::vector{student.id}; });
    }

    void match_names(bool takes_id, bool is_loose) {
        const auto key = [&](const std::string& name, const std::string& id) {
            if (takes_id && id.empty()) return std::string();
            return folded_name(name, is_loose) + (takes_id ? "/" + id : "");
        };
        match_by(
            [&](const Author& author) {
                return has_platform_ids() && !author.id.empty()
                           ? ""
                           : key(plain_name(author), author.id);
            },
            [&](const Enrolment& student) {
                std::vector<std::string> keys{key(student.name, student.id)};
                for (const std::string& alias : student.aliases)
                    keys.push_back(key(alias, student.id));
                return keys;
            });
    }

    /// An empty key matches nothing.
    template <class KeyOfAuthor, class KeysOfEnrolment>
    void match_by(const KeyOfAuthor& key_of, const KeysOfEnrolment& keys_of) {
        std::map<std::string, std::set<size_t>> enrolments_by_key;
        for (const size_t index : matching_.absent_from(roster_)) {
            for (const std::string& key : keys_of(roster_.students[index]))
                enrolments_by_key[key].insert(index);
        }
        enrolments_by_key.erase("");
        std::map<size_t, std::vector<size_t>> candidates;
        std::map<size_t, size_t> claims;
        for (size_t index = 0; index < authors_.size(); ++index) {
            const auto found = enrolments_by_key.find(key_of(authors_[index]));
            if (!is_open(index) || found == enrolments_by_key.end()) continue;
            candidates[index].assign(found->second.begin(), found->second.end());
            for (const size_t enrolment : found->second) ++claims[enrolment];
        }
        for (const auto& [author, own] : candidates) {
            if (own.size() == 1 && claims[own[0]] == 1) {
                matching_.enrolments_of[author] = own;
            } else {
                matching_.doubtful_authors.insert(author);
                doubt(own, Doubt::namesake);
            }
        }
    }

    bool is_canvas_group(size_t index) const {
        const Author& author = authors_[index];
        const std::vector<size_t>& own = matching_.enrolments_of[index];
        return roster_.kind == Roster::Kind::canvas && !author.id.empty() && !own.empty() &&
               !is_canvas_name_of(plain_name(author), roster_.students[own[0]]) &&
               !has_unreadable_bytes(author.name);
    }

    /// A word that most of the class shares, such as "Student", says nothing.
    std::vector<std::set<std::string>> telling_words() const {
        std::vector<std::set<std::string>> words;
        std::map<std::string, size_t> counts;
        for (const Enrolment& student : roster_.students) {
            for (const std::string& word : words.emplace_back(words_in(student.name)))
                ++counts[word];
        }
        const size_t most = std::max<size_t>(1, words.size() / 2);
        for (std::set<std::string>& own : words)
            std::erase_if(own, [&](const std::string& word) { return counts[word] > most; });
        return words;
    }

    void doubt_those_like(const std::vector<const Author*>& strangers) {
        const std::vector<std::set<std::string>> words = telling_words();
        std::vector<NameParts> names;
        std::set<std::string> whole_names;
        for (const Author* stranger : strangers) {
            // An id that the platform's own list lacks is someone else's, unless it was misread.
            const bool is_known = has_platform_ids() && !stranger->id.empty();
            if (!is_known || roster_.has_id(stranger->id)) names.push_back({plain_name(*stranger)});
            if (is_known)
                whole_names.insert(folded_name(plain_name(*stranger) + stranger->id, true));
        }
        for (const size_t index : matching_.absent_from(roster_)) {
            const auto is_like = [&](const NameParts& name) {
                return name.shares_any(words[index]);
            };
            if (std::ranges::any_of(names, is_like) ||
                whole_names.contains(folded_name(roster_.students[index].name, true)))
                doubt({index}, Doubt::similar_name);
        }
    }

    /// A 0 replaces a grade, so it needs more than that no work was matched.
    void doubt_absences() {
        std::vector<const Author*> strangers;
        bool has_canvas_groups = false;
        for (size_t index = 0; index < authors_.size(); ++index) {
            if (is_open(index)) strangers.push_back(&authors_[index]);
            has_canvas_groups = has_canvas_groups || is_canvas_group(index);
        }
        if (has_canvas_groups) doubt(matching_.absent_from(roster_), Doubt::canvas_group);
        // The ids prove that the rest are of other sections.
        const bool is_proven = has_platform_ids() && strangers.size() < authors_.size() &&
                               std::ranges::none_of(strangers, &std::string::empty, &Author::id);
        if (2 * strangers.size() > authors_.size() && !is_proven)
            doubt(matching_.absent_from(roster_), Doubt::other_names);
        if (!strangers.empty()) doubt_those_like(strangers);
        for (const size_t index : matching_.absent_from(roster_)) {
            if (roster_.students[index].has_submitted) doubt({index}, Doubt::stated_submission);
        }
    }
};

}  // namespace

std::vector<size_t> Matching::absent_from(const Roster& roster) const {
    std::set<size_t> taken;
    for (const std::vector<size_t>& own : enrolments_of) taken.insert(own.begin(), own.end());
    std::vector<size_t> absent;
    for (size_t index = 0; index < roster.students.size(); ++index) {
        if (!taken.contains(index) && !doubtful_enrolments.contains(index)) absent.push_back(index);
    }
    return absent;
}

Matching match_authors(const Roster& roster, const std::vector<Author>& authors) {
    return Matcher(roster, authors).match();
}

}  // namespace grader
