#include "report/console.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "text/display.hpp"

namespace grader {

std::string ranking_to_text(const Results& results) {
    struct Row {
        double call_ms;
        double spread_ms;
        const std::string* name;
    };
    if (!results.suite.task->is_called) return {};
    std::vector<Row> rows;
    for (const SolutionResult& solution : results.solutions) {
        if (solution.verdict != Verdict::AC) continue;
        Row& row = rows.emplace_back(Row{0, 0, &solution.name});
        for (const CaseResult& test : solution.cases) {
            row.call_ms += test.call_ms.value_or(0);
            row.spread_ms += test.call_spread_ms.value_or(0);
        }
    }
    const int repeats = results.environment.repeat;
    if (rows.size() < (repeats > 1 ? 1U : 2U)) return {};
    std::ranges::stable_sort(rows, {}, &Row::call_ms);

    constexpr size_t max_rows = 20;
    constexpr double one_nanosecond = 1e-6;
    std::string text =
        repeats > 1
            ? fmt::format("\nTime in the function, median ± spread of {} repeats:\n", repeats)
            : "\nTime in the function:\n";
    for (size_t index = 0; index < std::min(rows.size(), max_rows); ++index) {
        const Row& row = rows[index];
        text += fmt::format(
            "{:>8.2f}x  {}{}  {}\n",
            std::max(row.call_ms, one_nanosecond) / std::max(rows[0].call_ms, one_nanosecond),
            pad_left(format_time(row.call_ms), 7),
            repeats > 1 ? " ± " + pad_left(format_time(row.spread_ms), 7) : "",
            printable(*row.name));
    }
    if (rows.size() > max_rows) text += fmt::format("  and {} slower\n", rows.size() - max_rows);
    return text;
}

}  // namespace grader
