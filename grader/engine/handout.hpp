#pragma once

#include "formats/problem_set.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// A copy of a suite or a set for students. Paths are relative to the folder that holds it.
struct Handout {
    /// The suites, written anew with only what is visible.
    Files texts = {};
    /// Files and folders that are the same as the teacher's.
    std::set<fs::path> copies = {};
};

/// The problems' unit tests must have been listed. Throws InputError where something hidden could
/// get into the copy, or something that it needs lies outside `folder`.
Handout make_handout(const ProblemSet& set, const fs::path& folder, const FileTypes& types);

}  // namespace grader
