#include "report/disagreement_text.hpp"

#include <spdlog/fmt/fmt.h>

#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {

std::string disagreement_text(const Results& results) {
    constexpr size_t most_cases = 10;
    constexpr size_t most_names = 5;
    // Students are not compared with each other.
    if (!results.environment.is_ranked) return {};
    std::vector<std::string> lines;
    for (size_t index = 0; index < results.suite.cases.size(); ++index) {
        std::map<int, std::vector<std::string>> names_by_code;
        for (const SolutionResult& solution : results.solutions) {
            if (solution.cases.empty()) continue;
            if (const auto& code = solution.cases[index].exit_code)
                names_by_code[*code].push_back(solution.name);
        }
        if (names_by_code.size() < 2) continue;
        std::vector<std::string> sides;
        sides.reserve(names_by_code.size());
        for (const auto& [code, names] : names_by_code)
            sides.push_back(fmt::format("{} from {}", code, join_first(names, most_names, ", ")));
        lines.push_back(
            printable(fmt::format("{}: {}", results.suite.cases[index].name, join(sides, "; "))));
    }
    if (lines.empty()) return {};
    return fmt::format("\nThe solutions disagree on {}, by their exit codes:\n  {}\n",
                       count_of(lines.size(), "case"), join_first(lines, most_cases, "\n  "));
}

}  // namespace grader
