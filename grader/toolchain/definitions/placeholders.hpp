// The {names} in a definition's commands. {{name}} stands for the text {name} itself.
#pragma once

#include <functional>

#include "toolchain/spec.hpp"

namespace grader {

/// Most have one word. Where one has several or none, the word around it is repeated for each.
using PlaceholderValues = std::function<Words(const std::string& name)>;

std::vector<std::string> placeholders_in(const std::string& word);
bool mentions(const Words& words, const std::string& name);
/// Whether it holds {sources} or {main}.
bool names_source(const std::string& word);

/// What stands for this very text.
std::string without_placeholders(const std::string& text);

/// In one pass, so that a value is never read as a placeholder.
Words fill_in(const Words& words, const PlaceholderValues& values);

/// The values of {memory_mb}, {memory_hex}, {heap_mb} and {heap_hex}.
std::map<std::string, Words> memory_placeholders(uint64_t bytes, const ToolchainSpec& toolchain);

}  // namespace grader
