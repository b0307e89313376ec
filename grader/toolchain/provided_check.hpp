// Finds the faults in a suite's provided code that no file of a student's could mend.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/language.hpp"

namespace grader {

/// The provided file that starts, whatever a student hands in. Empty if there is none.
std::string provided_driver(const ProjectRules& rules, const FileType& type);

/// Throws JudgeError if a provided Python driver, or a provided file that it loads, cannot be
/// parsed or imports a well-known library that the interpreter lacks.
void require_sound_python(Language& language, const LanguageSpec& spec, const ProjectRules& rules,
                          const Resources& resources);

/// Why the provided C, C++ or Java file `path` cannot be parsed, where that is certain.
std::optional<std::string> why_unparsable(const std::string& path, Language& language,
                                          const LanguageSpec& spec, const ProjectRules& rules,
                                          const Target& target);

}  // namespace grader
