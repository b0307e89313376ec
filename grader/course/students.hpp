// Which of a student's files answer a problem.
#pragma once

#include "course/download.hpp"
#include "submission/discovery.hpp"
#include "submission/project_rules.hpp"

namespace grader {

/// What a problem asks to be handed in.
struct HandInRules {
    /// Picks a file by its name, or by the end of its path. With a slash at its end, a folder.
    std::optional<std::string> entry = {};
    /// What the problem is called. With no `entry`, such a name settles a doubt.
    std::vector<std::string> names = {};
    /// With no `entry`, only a file or folder of such a name counts.
    bool is_one_of_several = false;
    /// Those that the suite allows; empty allows all.
    std::vector<std::string> languages = {};
    ProjectRules project = {};
    bool takes_answers = false;
    /// The function or class that is called. Empty for a whole program.
    std::string callee = {};
};

/// There is one whatever the folder holds. Where nothing can be judged, it says why.
Submission submission_of(const Student& student, const HandInRules& rules, const FileTypes& types,
                         FolderListings& listings);

}  // namespace grader
