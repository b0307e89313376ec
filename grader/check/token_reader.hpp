// Reads text of any size as tokens, and the gaps of white space between them.
#pragma once

#include <algorithm>

#include "os/byte_source.hpp"

namespace grader {

constexpr std::string_view blank_bytes = " \t\n\v\f\r";

constexpr bool is_blank(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
static_assert(std::ranges::all_of(blank_bytes, is_blank));

constexpr bool is_line_end(int byte) {
    return byte == '\n' || byte == '\r';
}

class TokenReader {
public:
    static constexpr int end_of_text = -1;

    TokenReader(const ByteSource& source, uint64_t start) : source_(source), read_to_(start) {}

    uint64_t offset() const { return read_to_ - unread_.size(); }

    /// Empty only at the end of the text.
    std::string_view unread() {
        if (unread_.empty()) {
            unread_ = source_.read(read_to_, ByteSource::piece_bytes, buffer_);
            read_to_ += unread_.size();
        }
        return unread_;
    }

    int peek() { return unread().empty() ? end_of_text : static_cast<unsigned char>(unread_[0]); }
    bool is_at_end() { return peek() == end_of_text; }
    bool is_in_token() { return !is_at_end() && !is_blank(peek()); }

    /// At most all that is `unread`.
    void advance(size_t count) { unread_.remove_prefix(count); }

    template <class Test>
    void skip_while(Test test) {
        while (test(peek())) advance(1);
    }

    /// A very long token comes in several parts. One lasts until the reader is used again.
    std::string_view take_part() {
        const std::string_view start = take_at_most(ByteSource::piece_bytes);
        if (!unread_.empty()) return start;
        part_ = start;
        while (part_.size() < ByteSource::piece_bytes && is_in_token())
            part_ += take_at_most(ByteSource::piece_bytes - part_.size());
        return part_;
    }

private:
    const ByteSource& source_;
    uint64_t read_to_;
    std::string buffer_;
    std::string_view unread_;
    std::string part_;

    std::string_view take_at_most(size_t count) {
        const std::string_view room = unread().substr(0, count);
        const std::string_view taken(room.begin(), std::ranges::find_if(room, is_blank));
        advance(taken.size());
        return taken;
    }
};

}  // namespace grader
