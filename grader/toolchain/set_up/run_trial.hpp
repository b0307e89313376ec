#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// The provided file that starts, whatever a student hands in. Empty if there is none.
std::string provided_driver(const ProjectRules& rules, const FileType& type);

/// Runs a program of the judge's or the suite's own for a few seconds. Gives nothing if it cannot
/// be built.
std::optional<Outcome> try_program(Toolchain& toolchain, const SourceSet& sources,
                                   const Words& arguments, const ByteSource* input = nullptr);

/// Throws JudgeError if the suite's `run` or its provided driver needs another process even where
/// there is no student's file, as Valgrind, `timeout` and most shell scripts do. The sandbox would
/// fail every solution.
void require_run_needs_no_process(const LanguageSpec& spec, ProjectRules rules,
                                  const Resources& resources);

}  // namespace grader
