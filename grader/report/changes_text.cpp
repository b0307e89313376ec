#include "report/console.hpp"

#include <spdlog/fmt/fmt.h>

#include "text/display.hpp"
#include "text/numbers.hpp"

namespace grader {
namespace {

std::string name_lines(std::string_view label, const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += fmt::format("{}: {}\n", label, printable(name));
    return text;
}

std::string change_lines(const std::string& label, const std::vector<CaseChange>& cases) {
    std::string text;
    for (const CaseChange& test : cases) {
        const std::string before =
            test.before == Verdict::SKIP ? "" : fmt::format("{} -> ", code_of(test.before));
        text += fmt::format("  {}: {} ({}{})\n", label, printable(test.name), before,
                            code_of(test.after));
    }
    return text;
}

std::string speed_line(const SpeedChange& speed, std::optional<double> max_slowdown,
                       const Style& style) {
    std::string remark;
    if (max_slowdown && speed.is_slower_than(*max_slowdown)) {
        remark = style(Style::red, fmt::format("; slower than the allowed {}x", *max_slowdown));
    } else if (max_slowdown && speed.ratio() > *max_slowdown) {
        remark = "; within the noise, which more repeats would narrow";
    }
    return fmt::format(
        "  {} on {}: {} -> {}, {:.2f}x (within noise, {:.2f}x to {:.2f}x){}\n",
        speed.is_of_program ? "CPU time" : "time in the function", count_of(speed.cases, "case"),
        format_time(speed.before_ms), format_time(speed.after_ms), speed.ratio(),
        speed.ratio() / speed.noise_factor, speed.ratio() * speed.noise_factor, remark);
}

}  // namespace

std::string changes_to_text(const Changes& changes, std::optional<double> max_slowdown,
                            const Style& style) {
    std::string text = name_lines("Added solution", changes.added_solutions) +
                       name_lines("Removed solution", changes.removed_solutions) +
                       name_lines("Added case", changes.added_cases) +
                       name_lines("Removed case", changes.removed_cases);
    for (const SolutionChange& solution : changes.solutions) {
        text += fmt::format(
            "Solution {}{}\n", style(Style::bold, printable(solution.name)),
            solution.old_name == solution.name ? "" : ", against " + printable(solution.old_name));
        if (solution.old_verdict != solution.verdict)
            text += fmt::format("  verdict: {} -> {}\n", code_of(solution.old_verdict),
                                code_of(solution.verdict));
        if (solution.old_score && solution.score && solution.old_score != solution.score)
            text += fmt::format("  score: {} -> {}\n", format_score(*solution.old_score),
                                format_score(*solution.score));
        text += change_lines(style(Style::red, "newly fails"), solution.newly_failing) +
                change_lines(style(Style::green, "newly passes"), solution.newly_passing) +
                change_lines("fails an added case", solution.failing_added);
        if (solution.skipped > 0)
            text += fmt::format("  {} passed before and did not run now\n",
                                count_of(solution.skipped, "case"));
        if (solution.unjudged > 0)
            text += fmt::format("  {} cannot be compared: the judge failed (JE)\n",
                                count_of(solution.unjudged, "case"));
        if (solution.speed) text += speed_line(*solution.speed, max_slowdown, style);
    }
    return text;
}

}  // namespace grader
