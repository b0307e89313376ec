#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "launch/inside/protocol.hpp"

namespace grader {

std::string read_request();

/// Allocates nothing, so that it also serves a crash handler.
void write_reply(ReplyKind kind, std::string_view encoded_value,
                 std::chrono::nanoseconds call_time);

void write_text_reply(ReplyKind kind, std::string_view text);

}  // namespace grader
