#pragma once

#include "launch/runner.hpp"

namespace grader {

struct ParsedReply {
    Reply reply;
    bool is_reusable = false;
    /// Of an error: where it happened in the solution's file, innermost call first.
    std::vector<int64_t> offsets = {};
};

bool holds_whole_frame(std::string_view bytes);

/// Safe on untrusted bytes. Gives nothing unless they are exactly one well-formed frame.
std::optional<ParsedReply> parse_reply(std::string_view bytes);

/// Safe on untrusted bytes. Files in `granted` were only missing, and are the runtime's business.
Notes parse_notes(std::string_view bytes, const std::vector<fs::path>& granted);

}  // namespace grader
