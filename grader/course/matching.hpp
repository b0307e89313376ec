// Which row of a roster each submission belongs to.
#pragma once

#include <set>

#include "course/download.hpp"
#include "course/roster.hpp"

namespace grader {

/// Someone who handed something in.
struct Author {
    std::string name;
    std::string id = {};
};

struct Matching {
    /// For each author, an index into the roster's students.
    std::vector<std::optional<size_t>> enrolment_of;
    /// Those that could belong together in more than one way, and are left unmatched.
    std::set<size_t> doubtful_authors = {};
    std::set<size_t> doubtful_enrolments = {};

    /// Those that no submission can belong to.
    std::vector<size_t> absent_from(const Roster& roster) const;
};

/// By the platform's id, then by the name as it is spelled, and then by its letters alone.
Matching match_authors(const Roster& roster, const std::vector<Author>& authors);

void warn_of_unmatched(const Roster& roster, const std::vector<Author>& authors,
                       const Matching& matching);

/// For saved results, which may be of only a part of the class.
void warn_of_left_out(const Roster& roster, const std::vector<Author>& judged);

/// Adds those on the roster who handed in nothing, and warns of those who are not on it.
void add_missing_students(std::vector<Student>& students, const Roster& roster);

}  // namespace grader
