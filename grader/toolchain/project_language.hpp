#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/language.hpp"

namespace grader {

/// Builds and runs by the commands of `rules`. From `spec` it takes only what the language's tools
/// need in the sandbox. `spec` and `resources` must outlive it.
std::unique_ptr<Language> make_project_language(const LanguageSpec& spec, ProjectRules rules,
                                                const Resources& resources);

}  // namespace grader
