#pragma once

#include "submission/discovery.hpp"
#include "submission/project_rules.hpp"

namespace grader {

/// A checker or an example submission, with its language and its entry worked out from its files.
/// `language_code` is the package format's, and may be empty. Gives nothing if no file is source.
std::optional<Submission> submission_from_program(std::string name, const SourceSet& program,
                                                  const std::string& language_code,
                                                  const FileTypes& types,
                                                  const ProjectRules& project = {});

}  // namespace grader
