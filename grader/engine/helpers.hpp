#pragma once

#include "check/helper.hpp"
#include "toolchain/solution_factory.hpp"

namespace grader {

/// Works out from its files how one of a suite's own programs is built and run. `role` is for
/// messages. Throws InputError if it is no program.
std::unique_ptr<Solution> make_helper_solution(const Helper& helper, const std::string& role,
                                               bool is_function, SolutionFactory& factory,
                                               const LanguageTable& languages);

/// The tool that must be on PATH for a validator in a language of its own. Empty for any other.
std::string validating_tool_for(const Helper& helper);

}  // namespace grader
