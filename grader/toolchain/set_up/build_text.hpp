// The text of a suite's Makefiles and scripts, which no lexer of ours reads.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// A Makefile, CMakeLists.txt or shell script.
bool is_script(const fs::path& path, std::string_view text);

std::string without_script_comments(std::string_view text);

/// The suite's `build` and its provided scripts, without their comments.
std::string build_text_of(const ProjectRules& rules);

/// Split at white space, quotes and the shell's punctuation.
Words words_in(std::string_view text);

/// With no comments, and with stand-ins for numbers and for what -D defines. Lines keep their
/// places, and make no longer prints its commands.
std::string blank_script(const fs::path& path, std::string_view text);

}  // namespace grader
