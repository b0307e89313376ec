#include "report/console.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

#include "result/review.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string row_start(const SolutionResult& solution, size_t width) {
    return "  " + pad_right(printable(solution.name), width) + "  ";
}

std::string case_table(const Results& results, size_t width, const Style& style) {
    const std::vector<CaseRecord>& cases = results.suite.cases;
    constexpr size_t cases_in_row = 60;
    std::string text =
        "\nCases, with a space between groups (. is AC, - is not run, and a letter starts any "
        "other verdict):\n";
    for (size_t first = 0; first < cases.size(); first += cases_in_row) {
        const size_t end = std::min(first + cases_in_row, cases.size());
        text += fmt::format("  from {} to {}\n", printable(cases[first].name),
                            printable(cases[end - 1].name));
        for (const SolutionResult& solution : results.solutions) {
            if (solution.cases.empty()) continue;
            text += row_start(solution, width);
            for (size_t test = first; test < end; ++test) {
                const Verdict verdict = solution.cases[test].verdict;
                if (test > first && cases[test].group != cases[test - 1].group) text += ' ';
                text += verdict == Verdict::AC     ? "."
                        : verdict == Verdict::SKIP ? "-"
                                                   : style(verdict, code_of(verdict).substr(0, 1));
            }
            text += '\n';
        }
    }
    return text;
}

std::string margins_text(const Results& results, size_t width) {
    constexpr size_t limit_column = 20;
    std::string text = "\nThe slowest case against the time limit, which is at the bar:\n";
    for (const SolutionResult& solution : results.solutions) {
        if (solution.cases.empty()) continue;
        const double limit_ms = results.suite.limits.at(0).time_ms_for(solution.language);
        double share = 0;
        for (const CaseResult& test : solution.cases) {
            // One that sleeps meets the wall limit with hardly any CPU time.
            share =
                std::max({share, test.time_ms / limit_ms, test.verdict == Verdict::TLE ? 1.0 : 0});
        }
        std::string plot(static_cast<size_t>(std::ceil(std::min(share, 2.0) * limit_column)), '#');
        plot.resize(2 * limit_column, ' ');
        text += fmt::format("{}{}  {:>3.0f}%\n", row_start(solution, width),
                            plot.insert(limit_column, "|"), 100 * share);
    }
    return text;
}

std::string catches_text(const Results& results, const Review& review, size_t width) {
    std::string text;
    for (const auto& [solution, test] : review.single_catches)
        text += row_start(results.solutions[solution], width) +
                printable(results.suite.cases[test].name) + "\n";
    return text.empty() ? text : "\nOnly one case catches each of these:\n" + text;
}

std::string duplicates_text(const SuiteRecord& suite, const Review& review) {
    constexpr size_t max_shown = 10;
    if (review.duplicates.empty()) return {};
    std::string text = "\nDuplicate cases, each of which ran once:\n";
    for (size_t index = 0; index < std::min(review.duplicates.size(), max_shown); ++index) {
        std::vector<std::string> names;
        for (const size_t test : review.duplicates[index]) names.push_back(suite.cases[test].name);
        text += "  " + printable(shortened(join(names, " = "), 300)) + "\n";
    }
    if (review.duplicates.size() <= max_shown) return text;
    return text +
           fmt::format("  and {} more, which --html lists\n", review.duplicates.size() - max_shown);
}

}  // namespace

std::string review_text(const Results& results, const Style& style) {
    std::vector<std::string> judged;
    for (const SolutionResult& solution : results.solutions) {
        if (!solution.cases.empty()) judged.push_back(solution.name);
    }
    const size_t width = name_column_width(judged);
    const Review review = review_cases(results);
    return (judged.empty() ? ""
                           : case_table(results, width, style) + margins_text(results, width)) +
           catches_text(results, review, width) + duplicates_text(results.suite, review);
}

}  // namespace grader
