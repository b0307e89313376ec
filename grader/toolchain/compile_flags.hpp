#pragma once

#include "model/task.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// Throws InputError if the task has a flag for this language that would not be obeyed.
void check_compile_flags(const LanguageSpec& spec, const Task& task);

}  // namespace grader
