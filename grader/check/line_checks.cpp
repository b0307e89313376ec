#include "check/line_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "check/token_reader.hpp"
#include "check/visible_text.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

using ByteTest = bool (*)(int);

std::string_view up_to(std::string_view text, ByteTest is_separator) {
    return {text.begin(), std::ranges::find_if(text, is_separator)};
}

/// Removes the next part that is not empty, with the separators before it. Empty at the end.
std::string_view take_part(std::string_view& text, ByteTest is_separator) {
    text = {std::ranges::find_if_not(text, is_separator), text.end()};
    const std::string_view part = up_to(text, is_separator);
    text.remove_prefix(part.size());
    return part;
}

Lines parts_of(std::string_view text, ByteTest is_separator) {
    Lines parts;
    for (std::string_view part; !(part = take_part(text, is_separator)).empty();)
        parts.push_back(part);
    return parts;
}

LineTally tally_lines(const Lines& expected, const Lines& found,
                      const std::vector<double>& weights = {}) {
    LineTally tally{expected.size(), found.size()};
    for (size_t index = 0; index < std::min(expected.size(), found.size()); ++index) {
        if (found[index] == expected[index]) tally.count_right(index, weights);
    }
    if (expected != found) tally.difference = short_diff(expected, found);
    return tally;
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
            is_same = agree(take_part(wanted, is_blank), take_part(given, is_blank));
        if (is_same) found[index] = expected[index];
    }
    return equal_or_diff(expected, found);
}

}  // namespace

Opinion check_lines(TokensByLine /*rule*/, std::string_view answer, std::string_view output) {
    const auto filled_lines = [](std::string_view text) {
        Lines lines = parts_of(text, is_line_end);
        std::erase_if(lines,
                      [](std::string_view line) { return std::ranges::all_of(line, is_blank); });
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
    return compare_tokens_by_line(parts_of(answer, is_line_end), parts_of(output, is_line_end),
                                  agree);
}

Opinion check_lines(AnyOrder rule, std::string_view answer, std::string_view output) {
    const auto sorted_parts = [&](std::string_view text) {
        std::vector<std::string> parts;
        for (const std::string_view part :
             parts_of(text, rule.is_of_words ? is_blank : is_line_end))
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
            const std::string_view line = up_to(text.substr(start), is_line_end);
            if (!line.empty() || !rule.drops_empty_lines)
                lines.push_back(line.substr(0, line.find_last_not_of(blank_bytes) + 1));
            start += line.size() + 1;
        }
        return lines;
    };
    return equal_or_diff(stripped_lines(answer), stripped_lines(output));
}

Opinion check_lines(CountedLines rule, std::string_view answer, std::string_view output) {
    Lines expected = parts_of(answer, is_line_end);
    Lines found = parts_of(output, is_line_end);
    for (Lines* lines : {&expected, &found}) std::ranges::transform(*lines, lines->begin(), trim);
    return opinion_of(rule, tally_lines(expected, found));
}

Opinion check_lines(const WeightedLines& rule, std::string_view answer, std::string_view output) {
    return opinion_of(rule, tally_lines(parts_of(answer, is_line_end),
                                        parts_of(output, is_line_end), rule.weights));
}

Opinion opinion_of(CountedLines /*rule*/, const LineTally& tally) {
    Opinion opinion = opinion_of(tally.difference);
    if (tally.difference && tally.found <= tally.expected)
        opinion.score_multiplier =
            static_cast<double>(tally.right) / static_cast<double>(tally.expected);
    return opinion;
}

Opinion opinion_of(const WeightedLines& rule, const LineTally& tally) {
    if (rule.weights.size() != tally.expected)
        return {Opinion::Kind::checker_failed,
                "point_distribution does not have a number for each line of the answer"};
    if (tally.earned <= 0 || (rule.needs_all_lines && tally.found != tally.expected))
        return {Opinion::Kind::wrong, tally.difference.value_or("no line is worth any points")};
    return {.score_multiplier =
                tally.earned / std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0)};
}

}  // namespace grader
