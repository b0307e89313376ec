#pragma once

#include "course/adjustment.hpp"
#include "course/matching.hpp"

namespace grader {

/// Reads a CSV file of `name`, `points` and `reason`. Each adjustment gets the name of one of
/// `students`, whom the file may also call as `roster` does, unless that is null. Throws
/// InputError.
std::vector<Adjustment> read_adjustments(const fs::path& path, const std::vector<Author>& students,
                                         const Roster* roster);

}  // namespace grader
