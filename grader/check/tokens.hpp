#pragma once

#include "check/spacing.hpp"
#include "model/output_check.hpp"

namespace grader {

struct StreamRules {
    Spacing spacing = Spacing::free;
    /// The answer's byte order mark.
    bool skips_mark = false;
    bool is_case_sensitive = true;
    /// For the hint on numbers that differ only by rounding. Empty gives none.
    std::string_view tolerance_setting = {};
    /// Nothing if the number is near enough, and else what to add to the message. Without this,
    /// numbers are compared as text.
    std::function<std::optional<std::string>(double target, double number)> why_too_far = {};
    /// Otherwise a token that is longer than a piece is no number.
    bool reads_long_numbers = false;
};

/// Compares token by token, in constant memory. Nothing if `output` is right; otherwise the line
/// and token where it first goes wrong, and the text around it.
std::optional<std::string> find_stream_difference(const ByteSource& answer,
                                                  const ByteSource& output,
                                                  const StreamRules& rules);

/// The same verdict, with no work spent on a message.
bool do_streams_agree(const ByteSource& answer, const ByteSource& output, const StreamRules& rules);

bool are_same_bytes(const ByteSource& left, const ByteSource& right);

/// Whether the first two tokens that differ do so only by rounding.
bool first_differ_by_rounding(const ByteSource& answer, const ByteSource& output);

/// The line at `offset`, or the part of it that is near, with its whitespace spelled out.
std::string context_at(const ByteSource& source, uint64_t offset);

/// The same as `find_stream_difference`, by ICPC's default comparison.
std::optional<std::string> find_token_difference(const ByteSource& answer, const ByteSource& output,
                                                 const TokenRules& rules);

/// The first integer in `answer` for which the tolerance would also accept another.
std::optional<std::string> find_loose_integer(const ByteSource& answer, const TokenRules& rules);

/// 3 if it starts with UTF-8's byte order mark, and else 0.
size_t size_of_mark(const ByteSource& text);

}  // namespace grader
