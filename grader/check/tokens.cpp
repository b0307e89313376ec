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

struct Place {
    uint64_t line = 1;
    /// How many start before it in its line.
    uint64_t tokens = 0;
};

/// Only a difference needs it, so the comparison itself counts nothing.
Place place_of(const ByteSource& source, uint64_t start, uint64_t offset) {
    Place place;
    bool follows_blank = true;
    for (TokenReader reader(source, start); reader.offset() < offset;) {
        std::string_view piece = reader.unread().substr(0, offset - reader.offset());
        reader.advance(piece.size());
        if (const size_t last_break = piece.rfind('\n'); last_break != std::string_view::npos) {
            place = {place.line + static_cast<uint64_t>(std::ranges::count(piece, '\n')), 0};
            piece.remove_prefix(last_break);
        }
        for (const char byte : piece) {
            place.tokens += follows_blank && !is_blank(byte) ? 1U : 0U;
            follows_blank = is_blank(byte);
        }
    }
    return place;
}

std::string quoted_token(std::string_view token) {
    constexpr size_t shown_bytes = 40;
    if (token.empty()) return "the end of the output";
    return "\"" + escape_invalid_utf8(cut_utf8(token, shown_bytes)) +
           (token.size() > shown_bytes ? "…\"" : "\"");
}

double allowed_error(const TokenRules& rules, double target) {
    return std::max(rules.absolute_tolerance.value_or(0),
                    rules.relative_tolerance.value_or(0) * std::abs(target));
}

/// Nothing if the number is near enough. Otherwise what to add to the message.
std::optional<std::string> why_too_far(const TokenRules& rules, double target, double number) {
    const double error = std::abs(number - target);
    const double allowed = allowed_error(rules, target);
    if (error <= allowed) return std::nullopt;
    return fmt::format(", which is off by {:.6g} where {:.6g} is allowed", error, allowed);
}

/// Whether they are one number, and one only has more zeros in its fraction. Reading both would
/// take several times as long. They are from a TokenBlock.
bool differ_by_last_zeros(std::string_view shorter, std::string_view longer) {
    if (shorter.size() > longer.size()) std::swap(shorter, longer);
    if (shorter.size() > sizeof(ByteVector) ||
        !are_same_tokens(shorter, longer.substr(0, shorter.size())))
        return false;
    const ByteVector bytes = vector_at(shorter.data());
    const uint64_t own = (uint64_t{1} << shorter.size()) - 1;
    const uint64_t digits = bits_of(bytes - '0' <= 9) & own;
    const uint64_t points = bits_of(bytes == '.') & own;
    const uint64_t sign = shorter[0] == '-' ? 1 : 0;
    if (digits == 0 || (digits | points | sign) != own || (points & (points - 1)) != 0)
        return false;
    longer.remove_prefix(shorter.size());
    if (points == 0 && !longer.starts_with('.')) return false;
    return longer.find_first_not_of('0', points == 0 ? 1 : 0) == std::string_view::npos;
}

/// Reads a token of any length, and holds it only for as long as it may be a number.
std::optional<double> read_long_number(const ByteSource& source, uint64_t start) {
    std::string token;
    for (TokenReader reader(source, start); reader.is_in_token();) {
        const std::string_view part = reader.take_part();
        if (part.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
            return std::nullopt;
        token += part;
    }
    return parse_decimal(token);
}

class TokenComparison {
public:
    TokenComparison(const ByteSource& answer, const ByteSource& output, const StreamRules& rules,
                    bool explains)
        : answer_(answer),
          output_(output),
          rules_(rules),
          explains_(explains),
          answer_start_(rules.skips_mark ? size_of_mark(answer) : 0),
          // A program that echoes its input may bring the same mark.
          output_start_(std::min(answer_start_, size_of_mark(output))) {}

    std::optional<std::string> run() {
        if (are_same_bytes(answer_, output_)) return std::nullopt;
        switch (rules_.spacing) {
            case Spacing::free: return run_with<Spacing::free>();
            case Spacing::exact: return run_with<Spacing::exact>();
            case Spacing::but_for_line_ends: return run_with<Spacing::but_for_line_ends>();
            case Spacing::same_breaks: return run_with<Spacing::same_breaks>();
            case Spacing::same_breaks_and_blank_lines: break;
        }
        return run_with<Spacing::same_breaks_and_blank_lines>();
    }

private:
    const ByteSource& answer_;
    const ByteSource& output_;
    const StreamRules& rules_;
    bool explains_;
    size_t answer_start_;
    size_t output_start_;
    TokenReader wanted_{answer_, answer_start_};
    TokenReader given_{output_, output_start_};

    template <Spacing Rule>
    std::optional<std::string> run_with() {
        for (bool follows_token = false;; follows_token = true) {
            if (!pass_gaps<Rule>(wanted_, given_, follows_token))
                return explain(wanted_.offset(), given_.offset(), "the whitespace differs",
                               std::nullopt);
            if (wanted_.is_at_end() && given_.is_at_end()) return std::nullopt;
            if (!pass_same_tokens<Rule>(wanted_, given_)) {
                if (auto difference = compare_token()) return difference;
            }
            pass_agreeing_tokens<Rule>(wanted_, given_, [this](auto wanted, auto given) {
                return are_near(wanted, given) || (wanted.size() == given.size() &&
                                                   common_length(wanted, given) == given.size());
            });
        }
    }

    /// They are from a TokenBlock.
    bool are_near(std::string_view wanted, std::string_view given) const {
        if (!rules_.why_too_far) return false;
        if (differ_by_last_zeros(wanted, given)) return true;
        double target = 0;
        double number = 0;
        return read_decimal(wanted, target) == wanted.size() &&
               read_decimal(given, number) == given.size() && !rules_.why_too_far(target, number);
    }

    /// Passes over the rest of two tokens, if they are near numbers. One is longer than a piece.
    bool pass_long_numbers(uint64_t in_answer, uint64_t in_output) {
        const auto target = read_long_number(answer_, in_answer);
        const auto number = target ? read_long_number(output_, in_output) : std::nullopt;
        if (!target || !number || rules_.why_too_far(*target, *number)) return false;
        for (TokenReader* reader : {&wanted_, &given_}) {
            while (reader->is_in_token()) reader->take_part();
        }
        return true;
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
        const auto target = rules_.why_too_far ? parse_decimal(wanted) : std::nullopt;
        if (!target || given.empty()) return "";
        const auto number = parse_decimal(given);
        return number ? rules_.why_too_far(*target, *number) : ", which is no number";
    }

    std::optional<std::string> compare_token() {
        const uint64_t answer_token_start = wanted_.offset();
        const uint64_t token_start = given_.offset();
        for (bool is_first_part = true;; is_first_part = false) {
            const uint64_t in_answer = wanted_.offset();
            const uint64_t in_output = given_.offset();
            const std::string_view wanted = wanted_.take_part();
            const std::string_view given = given_.take_part();
            const bool goes_on = wanted_.is_in_token() || given_.is_in_token();
            const bool is_whole = is_first_part && !goes_on;
            const auto remark = is_whole ? compare_numbers(wanted, given) : "";
            if (!remark) return std::nullopt;
            const size_t common = common_length(wanted, given);
            if (common == wanted.size() && common == given.size()) {
                if (goes_on) continue;
                return std::nullopt;
            }
            if (!is_whole && rules_.reads_long_numbers &&
                pass_long_numbers(answer_token_start, token_start))
                return std::nullopt;
            const bool lacks_tolerance = is_whole && remark->empty() &&
                                         !rules_.tolerance_setting.empty() &&
                                         differ_by_rounding(wanted, given);
            return explain(in_answer + common, in_output + common,
                           is_first_part
                               ? fmt::format("expected {}, found {}{}", quoted_token(wanted),
                                             quoted_token(given), *remark)
                               : "this long token differs",
                           token_start) +
                   (lacks_tolerance ? "\n" + rounding_hint(rules_.tolerance_setting) : "");
        }
    }

    std::string explain(uint64_t in_answer, uint64_t in_output, const std::string& what,
                        std::optional<uint64_t> token_start) const {
        if (!explains_) return {};
        const uint64_t answer_line = place_of(answer_, answer_start_, in_answer).line;
        const Place place = place_of(output_, output_start_, token_start.value_or(in_output));
        const bool is_at_token = token_start || place.tokens == 0;
        return fmt::format(
            "line {}, {} {}{}: {}\nexpected: {}\nfound:    {}", place.line,
            is_at_token ? "token" : "after token", place.tokens + (is_at_token ? 1 : 0),
            answer_line == place.line ? "" : fmt::format(" (line {} of the answer)", answer_line),
            what, context_at(answer_, in_answer), context_at(output_, in_output));
    }
};

}  // namespace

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

bool first_differ_by_rounding(const ByteSource& answer, const ByteSource& output) {
    TokenReader wanted(answer, size_of_mark(answer));
    TokenReader given(output, 0);
    while (pass_gaps<Spacing::free>(wanted, given, true) && !wanted.is_at_end()) {
        if (pass_same_tokens<Spacing::free>(wanted, given)) continue;
        const std::string_view one = wanted.take_part();
        const std::string_view other = given.take_part();
        if (one != other) return differ_by_rounding(one, other);
    }
    return false;
}

size_t size_of_mark(const ByteSource& text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.part(0, mark.size()) == mark ? mark.size() : 0;
}

std::optional<std::string> find_loose_integer(const ByteSource& answer, const TokenRules& rules) {
    if (!rules.absolute_tolerance && !rules.relative_tolerance) return std::nullopt;
    TokenReader reader(answer, size_of_mark(answer));
    for (reader.skip_while(is_blank); reader.is_in_token(); reader.skip_while(is_blank)) {
        const std::string_view token = reader.take_part();
        const bool is_integer = token.find_first_not_of("+-0123456789") == std::string::npos;
        const auto target = is_integer ? parse_decimal(token) : std::nullopt;
        // Past 2^53, neighbours are the same number to any tolerance.
        if (target && (allowed_error(rules, *target) >= 1 || std::abs(*target) >= 0x1p53))
            return std::string(token);
    }
    return std::nullopt;
}

std::optional<std::string> find_stream_difference(const ByteSource& answer,
                                                  const ByteSource& output,
                                                  const StreamRules& rules) {
    return TokenComparison(answer, output, rules, true).run();
}

bool do_streams_agree(const ByteSource& answer, const ByteSource& output,
                      const StreamRules& rules) {
    return !TokenComparison(answer, output, rules, false).run();
}

std::optional<std::string> find_token_difference(const ByteSource& answer, const ByteSource& output,
                                                 const TokenRules& rules) {
    StreamRules stream{rules.is_space_sensitive ? Spacing::exact : Spacing::free, true,
                       rules.is_case_sensitive, "the flags float_tolerance 1e-9"};
    if (rules.absolute_tolerance || rules.relative_tolerance)
        stream.why_too_far = std::bind_front(why_too_far, rules);
    return find_stream_difference(answer, output, stream);
}

}  // namespace grader
