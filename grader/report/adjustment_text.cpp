#include "report/adjustment_text.hpp"

#include <spdlog/fmt/fmt.h>

#include "report/set_text.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"

namespace grader {

std::string adjustment_lines(const Total& student, std::string_view margin) {
    if (!student.is_adjusted()) return {};
    std::string text;
    const auto add = [&](std::string_view label, const std::string& words) {
        text += fmt::format("{}{:<10}{}\n", margin, label, words);
    };
    add("Judged:", student.judged_score ? format_score(*student.judged_score) : "no score yet");
    if (student.late_penalty > 0)
        add("Late:",
            fmt::format("{}% of the score is taken off{}", format_score(100 * student.late_penalty),
                        student.score ? ", which is " + format_score(student.late_points()) : ""));
    for (const Adjustment& adjustment : student.adjustments)
        add("Adjusted:",
            fmt::format("{}{}{}", adjustment.points > 0 ? "+" : "", format_score(adjustment.points),
                        adjustment.reason.empty() ? "" : ", " + printable(adjustment.reason)));
    return text;
}

std::string adjustments_text(const SetResults& set) {
    std::string text;
    for (const Total& student : totals_of(set)) {
        if (student.is_adjusted())
            text += fmt::format("  {}: {}\n{}", printable(student.name), score_text(student),
                                adjustment_lines(student, "    "));
    }
    return text.empty() ? "" : "\nAdjusted scores:\n" + text;
}

}  // namespace grader
