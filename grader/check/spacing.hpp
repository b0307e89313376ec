// Which white space two texts may differ in, and passing over what they have in common.
#pragma once

#include <bit>
#include <cstring>

#include "check/token_reader.hpp"

namespace grader {

enum class Spacing {
    free,
    exact,
    /// Exact, but for blanks at the ends of lines and empty lines at the end.
    but_for_line_ends,
    /// Lines must break between the same tokens.
    same_breaks,
    /// And as many lines must hold only blanks.
    same_breaks_and_blank_lines,
};

constexpr bool is_line_end(int byte) {
    return byte == '\n' || byte == '\r';
}

/// Passes over a gap. Gives how many lines that are not empty end in it.
inline size_t take_gap(TokenReader& reader, bool follows_token) {
    size_t lines = 0;
    bool is_filled = follows_token;
    for (int byte = reader.peek(); is_blank(byte); reader.advance(1), byte = reader.peek()) {
        lines += is_filled && is_line_end(byte) ? 1U : 0U;
        is_filled = !is_line_end(byte);
    }
    return lines + (is_filled && reader.is_at_end() ? 1U : 0U);
}

/// Passes over the gap in both texts, if they agree in it. Both are at the start of the text, or
/// both follow a token.
template <Spacing Rule>
bool pass_gaps(TokenReader& wanted, TokenReader& given, bool follows_token) {
    if constexpr (Rule == Spacing::free) {
        wanted.skip_while(is_blank);
        given.skip_while(is_blank);
        return true;
    }
    if constexpr (Rule == Spacing::same_breaks || Rule == Spacing::same_breaks_and_blank_lines) {
        const size_t due = take_gap(wanted, follows_token);
        const size_t found = take_gap(given, follows_token);
        return Rule == Spacing::same_breaks ? !follows_token || (due == 0) == (found == 0)
                                            : due == found;
    }
    const auto is_trailing = [](int byte) { return byte == ' ' || byte == '\t' || byte == '\r'; };
    while (is_blank(wanted.peek()) || is_blank(given.peek())) {
        if (wanted.peek() != given.peek()) {
            if (Rule == Spacing::exact) return false;
            wanted.skip_while(is_trailing);
            given.skip_while(is_trailing);
            if (wanted.is_at_end() || given.is_at_end()) {
                TokenReader& longer = wanted.is_at_end() ? given : wanted;
                longer.skip_while([&](int byte) { return byte == '\n' || is_trailing(byte); });
                return longer.is_at_end();
            }
            if (wanted.peek() != '\n' || given.peek() != '\n') return false;
        }
        wanted.advance(1);
        given.advance(1);
    }
    return true;
}

/// How many bytes at their starts are the same, or blanks that may stand for each other. It looks
/// at sixteen at once, and leaves the last few.
template <Spacing Rule>
size_t length_alike(std::string_view wanted, std::string_view given) {
    using Bytes = unsigned char __attribute__((vector_size(16)));
    using Halves = uint64_t __attribute__((vector_size(16)));
    const auto blanks_in = [](Bytes bytes) {
        return (bytes == ' ') | ((bytes >= '\t') & (bytes <= '\r'));
    };
    const auto line_ends_in = [](Bytes bytes) { return (bytes == '\n') | (bytes == '\r'); };
    size_t length = 0;
    for (; length + sizeof(Bytes) < std::min(wanted.size(), given.size());
         length += sizeof(Bytes)) {
        Bytes one;
        Bytes other;
        std::memcpy(&one, &wanted[length], sizeof one);
        std::memcpy(&other, &given[length], sizeof other);
        auto alike = one == other;
        if constexpr (Rule == Spacing::free) {
            alike |= blanks_in(one) & blanks_in(other);
        } else if constexpr (Rule != Spacing::exact && Rule != Spacing::but_for_line_ends) {
            alike |= blanks_in(one) & blanks_in(other) & (line_ends_in(one) == line_ends_in(other));
        }
        static_assert(std::endian::native == std::endian::little);
        const auto unlike = ~std::bit_cast<Halves>(alike);
        if ((unlike[0] | unlike[1]) == 0) continue;
        const int bits =
            unlike[0] != 0 ? std::countr_zero(unlike[0]) : 64 + std::countr_zero(unlike[1]);
        return length + static_cast<size_t>(bits) / 8;
    }
    return length;
}

/// From the starts of two tokens, passes over as many whole ones as are plainly the same. Gives
/// whether there were any.
template <Spacing Rule>
bool pass_same_tokens(TokenReader& wanted, TokenReader& given) {
    const std::string_view one = wanted.unread();
    const std::string_view other = given.unread();
    size_t end = length_alike<Rule>(one, other);
    while (end > 0 && (is_blank(one[end - 1]) || !is_blank(one[end]) || !is_blank(other[end])))
        --end;
    wanted.advance(end);
    given.advance(end);
    return end > 0;
}

}  // namespace grader
