#include "check/line_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "check/rounding_hint.hpp"
#include "check/visible_text.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr std::string_view line_ends = "\r\n";
constexpr std::string_view blanks = " \t\v\f\r\n";

/// Removes the next part that is not empty, with the separators before it. Empty at the end.
std::string_view take_part(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(part.size());
    return part;
}

Lines parts_of(std::string_view text, std::string_view separators) {
    Lines parts;
    for (std::string_view part; !(part = take_part(text, separators)).empty();)
        parts.push_back(part);
    return parts;
}

Opinion equal_or_diff(const Lines& expected, const Lines& found) {
    return expected == found ? Opinion()
                             : Opinion{Opinion::Kind::wrong, short_diff(expected, found)};
}

template <class Agree>
Opinion compare_tokens_by_line(const Lines& expected, Lines found, const Agree& agree) {
    for (size_t index = 0; index < std::min(expected.size(), found.size()); ++index) {
        std::string_view wanted = expected[index];
        std::string_view given = found[index];
        bool is_same = true;
        while (is_same && !(wanted.empty() && given.empty()))
            is_same = agree(take_part(wanted, blanks), take_part(given, blanks));
        if (is_same) found[index] = expected[index];
    }
    return equal_or_diff(expected, found);
}

}  // namespace

Opinion check_lines(TokensByLine /*rule*/, std::string_view answer, std::string_view output) {
    const auto filled_lines = [](std::string_view text) {
        Lines lines = parts_of(text, line_ends);
        std::erase_if(lines, [](std::string_view line) {
            return line.find_first_not_of(blanks) == std::string::npos;
        });
        return lines;
    };
    return compare_tokens_by_line(filled_lines(answer), filled_lines(output), std::equal_to());
}

bool is_near_enough(NumbersByLine rule, double target, double number) {
    const double epsilon = rule.tolerance;
    const bool is_near = std::abs(number - target) <= epsilon;
    if (rule.error == NumbersByLine::Error::absolute) return is_near;
    if (rule.error == NumbersByLine::Error::either)
        return is_near || (std::abs(target) >= epsilon && std::abs(1 - number / target) <= epsilon);
    const auto [least, most] = std::minmax({target * (1 - epsilon), target * (1 + epsilon)});
    return number >= least && number <= most;
}

Opinion check_lines(NumbersByLine rule, std::string_view answer, std::string_view output) {
    const auto agree = [&](std::string_view wanted, std::string_view given) {
        const auto target = parse_decimal(wanted);
        const auto number = parse_decimal(given);
        return target && number ? is_near_enough(rule, *target, *number) : wanted == given;
    };
    return compare_tokens_by_line(parts_of(answer, line_ends), parts_of(output, line_ends), agree);
}

Opinion check_lines(SameCharacters /*rule*/, std::string_view answer, std::string_view output) {
    const auto tally = [](std::string_view text) {
        std::array<size_t, 256> counts{};
        for (const char letter : in_lowercase(std::string(text))) {
            if (blanks.find(letter) == std::string::npos)
                ++counts.at(static_cast<unsigned char>(letter));
        }
        return counts;
    };
    if (tally(answer) == tally(output)) return {};
    return {Opinion::Kind::wrong, "its characters are not those of the answer, in any order"};
}

Opinion check_lines(AnyOrder rule, std::string_view answer, std::string_view output) {
    const auto sorted_parts = [&](std::string_view text) {
        std::vector<std::string> parts;
        for (const std::string_view part : parts_of(text, rule.is_of_words ? blanks : line_ends))
            parts.push_back(join(split_words(std::string(part)), " "));
        std::ranges::sort(parts);
        return parts;
    };
    const std::vector<std::string> expected = sorted_parts(answer);
    const std::vector<std::string> found = sorted_parts(output);
    Opinion opinion =
        equal_or_diff({expected.begin(), expected.end()}, {found.begin(), found.end()});
    if (opinion.kind != Opinion::Kind::right) opinion.message.insert(0, "once both are sorted, ");
    return opinion;
}

Opinion check_lines(EveryLine rule, std::string_view answer, std::string_view output) {
    const auto stripped_lines = [&](std::string_view text) {
        Lines lines;
        for (size_t start = 0; start <= text.size();) {
            const std::string_view line =
                text.substr(start, text.find_first_of(line_ends, start) - start);
            if (!line.empty() || !rule.drops_empty_lines)
                lines.push_back(line.substr(0, line.find_last_not_of(blanks) + 1));
            start += line.size() + 1;
        }
        return lines;
    };
    return equal_or_diff(stripped_lines(answer), stripped_lines(output));
}

Opinion check_lines(CountedLines /*rule*/, std::string_view answer, std::string_view output) {
    Lines expected = parts_of(answer, line_ends);
    Lines found = parts_of(output, line_ends);
    for (Lines* lines : {&expected, &found}) std::ranges::transform(*lines, lines->begin(), trim);
    Opinion opinion = equal_or_diff(expected, found);
    if (opinion.kind == Opinion::Kind::right || found.size() > expected.size()) return opinion;
    double right = 0;
    for (size_t index = 0; index < found.size(); ++index)
        right += found[index] == expected[index] ? 1 : 0;
    opinion.score_multiplier = right / static_cast<double>(expected.size());
    return opinion;
}

Opinion check_lines(const WeightedLines& rule, std::string_view answer, std::string_view output) {
    const Lines expected = parts_of(answer, line_ends);
    const Lines found = parts_of(output, line_ends);
    if (rule.weights.size() != expected.size())
        return {Opinion::Kind::checker_failed,
                "point_distribution does not have a number for each line of the answer"};
    double earned = 0;
    double total = 0;
    for (size_t index = 0; index < rule.weights.size(); ++index) {
        total += rule.weights[index];
        if (index < found.size() && found[index] == expected[index]) earned += rule.weights[index];
    }
    if (earned <= 0 || (rule.needs_all_lines && found.size() != expected.size()))
        return {Opinion::Kind::wrong, short_diff(expected, found)};
    return {.score_multiplier = earned / total};
}

bool first_differ_by_rounding(std::string_view answer, std::string_view output) {
    while (!answer.empty()) {
        const std::string_view wanted = take_part(answer, blanks);
        const std::string_view given = take_part(output, blanks);
        if (wanted != given) return differ_by_rounding(wanted, given);
    }
    return false;
}

}  // namespace grader
