#include "check/visible_text.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "text/display.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

/// At most a screen's width of it, from about `start` on.
std::string shown_line(char sign, std::string_view line, size_t start) {
    constexpr size_t width = 70;
    const std::string_view rest = line.substr(cut_utf8(line, start).size());
    return fmt::format("\n{} {}{}{}", sign, rest.size() < line.size() ? "…" : "",
                       made_visible(cut_utf8(rest, width)), rest.size() > width ? "…" : "");
}

}  // namespace

std::string short_diff(const Lines& expected, const Lines& found) {
    constexpr size_t max_shown = 4;
    constexpr size_t lead_bytes = 40;
    const auto [wanted, given] =
        std::mismatch(expected.begin(), expected.end(), found.begin(), found.end());
    const auto [wanted_end, given_end] =
        std::mismatch(expected.rbegin(), std::reverse_iterator(wanted), found.rbegin(),
                      std::reverse_iterator(given));
    size_t column = 0;
    if (wanted != expected.end() && given != found.end())
        column = static_cast<size_t>(std::ranges::mismatch(*wanted, *given).in1 - wanted->begin());
    const size_t start = column - std::min(column, lead_bytes);

    std::string text =
        fmt::format("line {} {} (- expected, + found)", wanted - expected.begin() + 1,
                    wanted == wanted_end.base() ? "is not expected"
                    : given == given_end.base() ? "is missing"
                                                : "differs");
    if (wanted != expected.begin()) text += shown_line(' ', *(wanted - 1), 0);
    const auto add = [&](char sign, Lines::const_iterator first, Lines::const_iterator last) {
        const auto count = static_cast<size_t>(last - first);
        for (size_t index = 0; index < std::min(count, max_shown); ++index)
            text += shown_line(sign, *first++, index == 0 ? start : 0);
        if (count > max_shown)
            text += fmt::format("\n{} … and {}", sign, count_of(count - max_shown, "more line"));
    };
    add('-', wanted, wanted_end.base());
    add('+', given, given_end.base());
    return text;
}

}  // namespace grader
