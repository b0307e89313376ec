#pragma once

#include "model/output_check.hpp"
#include "os/byte_source.hpp"

namespace grader {

/// ICPC's default comparison, in constant memory. Nothing if `output` is right; otherwise the line
/// and token where it first goes wrong, and the text around it.
std::optional<std::string> find_token_difference(const ByteSource& answer, const ByteSource& output,
                                                 const TokenRules& rules);

/// The first integer in `answer` for which the tolerance would also accept another.
std::optional<std::string> find_loose_integer(const ByteSource& answer, const TokenRules& rules);

/// 3 if it starts with UTF-8's byte order mark, and else 0.
size_t size_of_mark(const ByteSource& text);

}  // namespace grader
