// Which white space two texts may differ in, and passing over what they have in common.
#pragma once

#include "check/token_reader.hpp"
#include "text/byte_vectors.hpp"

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

constexpr bool is_trailing(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/// As an object it is inlined wherever it is passed.
inline constexpr auto blanks_in = [](ByteVector bytes) {
    return (bytes == ' ') | (bytes - '\t' <= '\r' - '\t');
};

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
    const auto line_ends_in = [](ByteVector bytes) { return (bytes == '\n') | (bytes == '\r'); };
    size_t length = 0;
    for (; length + sizeof(ByteVector) < std::min(wanted.size(), given.size());
         length += sizeof(ByteVector)) {
        const ByteVector one = vector_at(&wanted[length]);
        const ByteVector other = vector_at(&given[length]);
        auto alike = one == other;
        if constexpr (Rule == Spacing::free) {
            alike |= blanks_in(one) & blanks_in(other);
        } else if constexpr (Rule != Spacing::exact && Rule != Spacing::but_for_line_ends) {
            alike |= blanks_in(one) & blanks_in(other) & (line_ends_in(one) == line_ends_in(other));
        }
        if (uint64_t unlike = bits_of(~alike); unlike != 0) return length + take_lowest_bit(unlike);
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

/// Whether `pass_gaps` would pass these, which lie between tokens. Rare ones may get a no.
template <Spacing Rule>
bool do_gaps_agree(std::string_view one, std::string_view other) {
    if constexpr (Rule == Spacing::free) return true;
    if constexpr (Rule == Spacing::exact) return one == other;
    if constexpr (Rule == Spacing::but_for_line_ends) {
        const auto is_one_break = [](std::string_view gap) {
            size_t length = 1;
            while (length < gap.size() && is_trailing(gap[length - 1])) ++length;
            return length == gap.size() && gap.back() == '\n';
        };
        return (is_one_break(one) && is_one_break(other)) || one == other;
    }
    const auto lines_in = [](std::string_view gap) {
        size_t lines = 0;
        bool is_filled = true;
        for (const char byte : gap) {
            if (Rule == Spacing::same_breaks && is_line_end(byte)) return size_t{1};
            lines += is_filled && is_line_end(byte) ? 1U : 0U;
            is_filled = !is_line_end(byte);
        }
        return lines;
    };
    return lines_in(one) == lines_in(other);
}

/// The gaps and tokens in one block of text, which starts with a gap.
class TokenBlock {
public:
    /// So much must be readable, since a token is compared as a whole vector.
    static constexpr size_t needed_bytes = block_bytes + sizeof(ByteVector);

    [[gnu::always_inline]] explicit TokenBlock(const char* block) : block_(block) {
        const uint64_t blanks = bits_in_block(block, blanks_in);
        starts_ = ~blanks & blanks << 1U;
        ends_ = blanks & ~blanks << 1U;
    }

    bool has_token() const { return ends_ != 0; }

    /// From the end of the last token.
    std::string_view take_gap() { return take_up_to(starts_); }
    std::string_view take_token() { return take_up_to(ends_); }

private:
    const char* block_;
    uint64_t starts_;
    uint64_t ends_;
    size_t taken_ = 0;

    std::string_view take_up_to(uint64_t& places) {
        const size_t start = std::exchange(taken_, take_lowest_bit(places));
        return {block_ + start, taken_ - start};
    }
};

/// Both are from a TokenBlock.
inline bool are_same_tokens(std::string_view one, std::string_view other) {
    if (one.size() != other.size()) return false;
    if (one.size() > sizeof(ByteVector)) return one == other;
    const uint64_t alike = bits_of(vector_at(one.data()) == vector_at(other.data()));
    return static_cast<size_t>(std::countr_one(alike)) >= one.size();
}

/// From the ends of two tokens, passes over as many short gaps and tokens as agree, up to near the
/// end of what is unread. `agree` is asked of tokens that are not the same.
template <Spacing Rule, class Agree>
void pass_agreeing_tokens(TokenReader& wanted, TokenReader& given, const Agree& agree) {
    const std::string_view one = wanted.unread();
    const std::string_view other = given.unread();
    const char* in_one = one.begin();
    const char* in_other = other.begin();
    const auto pass_block = [&] {
        TokenBlock due(in_one);
        TokenBlock found(in_other);
        if (!due.has_token() || !found.has_token()) return false;
        do {
            if (!do_gaps_agree<Rule>(due.take_gap(), found.take_gap())) return false;
            const std::string_view token = due.take_token();
            const std::string_view rival = found.take_token();
            if (!are_same_tokens(token, rival) && !agree(token, rival)) return false;
            in_one = token.end();
            in_other = rival.end();
        } while (due.has_token() && found.has_token());
        return true;
    };
    constexpr ptrdiff_t needed = TokenBlock::needed_bytes;
    while (one.end() - in_one >= needed && other.end() - in_other >= needed && pass_block()) {
    }
    wanted.advance(static_cast<size_t>(in_one - one.begin()));
    given.advance(static_cast<size_t>(in_other - other.begin()));
}

}  // namespace grader
