// What Canvas does to the names of students and of their files, and how to undo it.
#pragma once

#include <functional>
#include <map>

#include "course/layouts.hpp"
#include "course/roster.hpp"

namespace grader {

/// Each way to read the name, with the shortest student first. There are several where a number
/// could end the student's name or start the file's, as in team_1_101_5001_main.py.
std::vector<Ownership> canvas_readings(const std::string& name);

/// Whose each of a download's `names` is. `roster` may be null. Throws InputError where it shows
/// that a file could be either of two students'.
std::map<std::string, Ownership> canvas_owners(const std::vector<std::string>& names,
                                               const Roster* roster);

/// Under anonymous grading, Canvas gives a code in place of the name and the id.
bool is_anonymous_code(const std::string& student);

/// Whether Canvas could call that student so. It names a group's work after the group.
bool is_canvas_name_of(const std::string& name, const Enrolment& student);

/// What the student called each of the `files` of one attempt, which come latest first. A name for
/// which `is_wanted` holds, as where the suite asks for it, comes before any other.
std::vector<std::string> own_file_names(const std::vector<std::string>& files,
                                        const std::function<bool(const std::string&)>& is_wanted);

}  // namespace grader
