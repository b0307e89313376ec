#pragma once

#include "toolchain/tools/installed_tools.hpp"

namespace grader {

/// Runs `command` and then `question`, unconfined. The answer is a line with the real program, one
/// with its name and version, and then NAME=VALUE, each ended by a zero byte: an `argument` for
/// each that it got, a `variable` for each that it has, each `readable` path, and any other facts.
/// Throws UnfitCommand for no such answer, and MissingToolchain if a launcher finds no program.
Tool ask_about_itself(const Words& command, const Words& question);

}  // namespace grader
