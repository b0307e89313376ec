#pragma once

#include <string_view>

#include "launch/inside/protocol.hpp"

namespace grader {

/// Flushes what the solution printed. Takes no lock, because a crashed thread may hold it.
void flush_printed_text();

/// Flushes, replies with a text, and ends the process.
[[noreturn]] void finish_with(ReplyKind kind, std::string_view message);

/// From here on, an uncaught exception or a fatal signal first flushes what was printed, and
/// replies with its cause and its place in the solution.
void report_crashes();

}  // namespace grader
