#include "check/tokens.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

#include "check/rounding_hint.hpp"
#include "check/visible_text.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr int end_of_text = -1;

bool is_blank(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

struct Place {
    uint64_t offset = 0;
    uint64_t line = 1;
    /// Within its line, from 1.
    uint64_t token = 0;
};

class TokenReader {
public:
    TokenReader(const ByteSource& source, uint64_t start) : source_(source), place_{start} {}

    const Place& place() const { return place_; }

    int peek() {
        if (unread_.empty())
            unread_ = source_.read(place_.offset, ByteSource::piece_bytes, buffer_);
        return unread_.empty() ? end_of_text : static_cast<unsigned char>(unread_[0]);
    }

    bool is_in_token() { return peek() != end_of_text && !is_blank(peek()); }

    void skip_blank() {
        if (peek() == '\n') place_ = {place_.offset, place_.line + 1, 0};
        advance(1);
    }

    void skip_blanks() {
        while (is_blank(peek())) skip_blank();
    }

    void start_token() { ++place_.token; }

    /// A very long token comes in several parts.
    const std::string& take_part() {
        part_.clear();
        while (part_.size() < ByteSource::piece_bytes && is_in_token()) {
            const std::string_view room = unread_.substr(0, ByteSource::piece_bytes - part_.size());
            const auto size = static_cast<size_t>(std::find_if(room.begin(), room.end(), is_blank) -
                                                  room.begin());
            part_.append(room.data(), size);
            advance(size);
        }
        return part_;
    }

private:
    const ByteSource& source_;
    Place place_;
    std::string buffer_;
    std::string_view unread_;
    std::string part_;

    void advance(size_t count) {
        unread_.remove_prefix(count);
        place_.offset += count;
    }
};

/// The line at `offset`, or the part of it that is near, with its whitespace spelled out.
std::string context_at(const ByteSource& source, uint64_t offset) {
    constexpr size_t reach = 30;
    const uint64_t start = offset - std::min<uint64_t>(offset, reach);
    std::string before = source.part(start, offset - start);
    if (const size_t line_break = before.rfind('\n'); line_break != std::string::npos) {
        before.erase(0, line_break + 1);
    } else if (start > 0) {
        while (!before.empty() && (before[0] & 0xC0) == 0x80) before.erase(0, 1);
        before.insert(0, "…");
    }
    std::string after = source.part(offset, 2 * reach);
    if (const size_t line_break = after.find('\n'); line_break <= reach) {
        after.resize(line_break + 1);
    } else {
        after = after.size() > reach ? std::string(cut_utf8(after, reach)) + "…" : after + "<end>";
    }
    return made_visible(before + after);
}

std::string quoted_token(std::string_view token) {
    constexpr size_t shown_bytes = 40;
    if (token.empty()) return "the end of the output";
    return "\"" + escape_invalid_utf8(cut_utf8(token, shown_bytes)) +
           (token.size() > shown_bytes ? "…\"" : "\"");
}

bool are_same_bytes(const ByteSource& left, const ByteSource& right) {
    std::string one;
    std::string other;
    if (left.size() != right.size()) return false;
    for (uint64_t offset = 0; offset < left.size(); offset += ByteSource::piece_bytes) {
        if (left.read(offset, ByteSource::piece_bytes, one) !=
            right.read(offset, ByteSource::piece_bytes, other))
            return false;
    }
    return true;
}

double allowed_error(const TokenRules& rules, double target) {
    return std::max(rules.absolute_tolerance.value_or(0),
                    rules.relative_tolerance.value_or(0) * std::abs(target));
}

class TokenComparison {
public:
    TokenComparison(const ByteSource& answer, const ByteSource& output, const TokenRules& rules)
        : answer_(answer),
          output_(output),
          rules_(rules),
          wanted_(answer, size_of_mark(answer)),
          // A program that echoes its input may bring the same mark.
          given_(output, std::min(size_of_mark(answer), size_of_mark(output))) {}

    std::optional<std::string> run() {
        while (true) {
            if (!pass_blanks())
                return explain(wanted_.place(), given_.place(), "the whitespace differs", false);
            if (wanted_.peek() == end_of_text && given_.peek() == end_of_text) return std::nullopt;
            if (auto difference = compare_token()) return difference;
        }
    }

private:
    const ByteSource& answer_;
    const ByteSource& output_;
    const TokenRules& rules_;
    TokenReader wanted_;
    TokenReader given_;

    bool pass_blanks() {
        if (!rules_.is_space_sensitive) {
            wanted_.skip_blanks();
            given_.skip_blanks();
        }
        while (is_blank(wanted_.peek()) && wanted_.peek() == given_.peek()) {
            wanted_.skip_blank();
            given_.skip_blank();
        }
        return !is_blank(wanted_.peek()) && !is_blank(given_.peek());
    }

    size_t common_length(std::string_view wanted, std::string_view given) const {
        const auto fold = [&](char letter) {
            return !rules_.is_case_sensitive && letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a'
                                                                               : letter;
        };
        const auto differing =
            std::mismatch(wanted.begin(), wanted.end(), given.begin(), given.end(),
                          [&](char one, char other) { return fold(one) == fold(other); });
        return static_cast<size_t>(differing.first - wanted.begin());
    }

    /// Nothing if they are close enough; otherwise what to add to the message.
    std::optional<std::string> compare_numbers(std::string_view wanted,
                                               std::string_view given) const {
        const bool has_tolerance = rules_.absolute_tolerance || rules_.relative_tolerance;
        const auto target = has_tolerance ? parse_decimal(wanted) : std::nullopt;
        if (!target || given.empty()) return "";
        const auto number = parse_decimal(given);
        if (!number) return ", which is no number";
        const double error = std::abs(*number - *target);
        const double allowed = allowed_error(rules_, *target);
        if (error <= allowed) return std::nullopt;
        return fmt::format(", which is off by {:.6g} where {:.6g} is allowed", error, allowed);
    }

    std::optional<std::string> compare_token() {
        wanted_.start_token();
        given_.start_token();
        for (bool is_first_part = true;; is_first_part = false) {
            Place in_answer = wanted_.place();
            Place in_output = given_.place();
            const std::string& wanted = wanted_.take_part();
            const std::string& given = given_.take_part();
            const bool goes_on = wanted_.is_in_token() || given_.is_in_token();
            const size_t common = common_length(wanted, given);
            if (common == wanted.size() && common == given.size()) {
                if (goes_on) continue;
                return std::nullopt;
            }
            const auto remark = is_first_part && !goes_on ? compare_numbers(wanted, given) : "";
            if (!remark) return std::nullopt;
            in_answer.offset += common;
            in_output.offset += common;
            const bool lacks_tolerance =
                is_first_part && !goes_on && remark->empty() && differ_by_rounding(wanted, given);
            const std::string hint =
                lacks_tolerance ? "\n" + rounding_hint("the flags float_tolerance 1e-9") : "";
            return explain(in_answer, in_output,
                           is_first_part
                               ? fmt::format("expected {}, found {}{}", quoted_token(wanted),
                                             quoted_token(given), *remark)
                               : "this long token differs",
                           true) +
                   hint;
        }
    }

    std::string explain(const Place& in_answer, const Place& in_output, const std::string& what,
                        bool is_at_token) const {
        return fmt::format("line {}, {} {}{}: {}\nexpected: {}\nfound:    {}", in_output.line,
                           is_at_token || in_output.token == 0 ? "token" : "after token",
                           std::max<uint64_t>(in_output.token, 1),
                           in_answer.line == in_output.line
                               ? ""
                               : fmt::format(" (line {} of the answer)", in_answer.line),
                           what, context_at(answer_, in_answer.offset),
                           context_at(output_, in_output.offset));
    }
};

}  // namespace

size_t size_of_mark(const ByteSource& text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.part(0, mark.size()) == mark ? mark.size() : 0;
}

std::optional<std::string> find_loose_integer(const ByteSource& answer, const TokenRules& rules) {
    if (!rules.absolute_tolerance && !rules.relative_tolerance) return std::nullopt;
    TokenReader reader(answer, size_of_mark(answer));
    for (reader.skip_blanks(); reader.is_in_token(); reader.skip_blanks()) {
        const std::string& token = reader.take_part();
        const bool is_integer = token.find_first_not_of("+-0123456789") == std::string::npos;
        const auto target = is_integer ? parse_decimal(token) : std::nullopt;
        // Past 2^53, neighbours are the same number to any tolerance.
        if (target && (allowed_error(rules, *target) >= 1 || std::abs(*target) >= 0x1p53))
            return token;
    }
    return std::nullopt;
}

std::optional<std::string> find_token_difference(const ByteSource& answer, const ByteSource& output,
                                                 const TokenRules& rules) {
    if (are_same_bytes(answer, output)) return std::nullopt;
    return TokenComparison(answer, output, rules).run();
}

}  // namespace grader
