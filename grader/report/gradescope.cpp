#include <nlohmann/json.hpp>

#include "report/formats.hpp"
#include "result/scores.hpp"
#include "text/display.hpp"
#include "value/json_value.hpp"

namespace grader {

std::string gradescope_report(const ReportInput& input) {
    const SuiteRecord& suite = input.results.suite;
    const SolutionResult& solution = input.results.solutions.at(0);
    // This text is always visible, so it says nothing of any group.
    OrderedJson json{{"output", student_notice(solution)},
                     {"output_format", "text"},
                     {"stdout_visibility", "hidden"}};
    // With no score, Gradescope reports a failed autograder, where a zero would pass for a grade.
    if (!solution.score) return format_json(json, 2) + "\n";

    json["score"] = *solution.score;
    OrderedJson& tests = json["tests"];
    const std::vector<double> scores = scores_of(solution.cases, suite).groups;
    std::vector<bool> is_passed(suite.groups.size(), !solution.cases.empty());
    for (size_t index = 0; index < solution.cases.size(); ++index) {
        if (solution.cases[index].verdict != Verdict::AC)
            is_passed[suite.cases[index].group] = false;
    }
    for (size_t index = 0; index < suite.groups.size(); ++index) {
        const GroupRecord& group = suite.groups[index];
        tests.push_back({{"name", printable(group.name)},
                         {"score", scores[index]},
                         {"max_score", group.points},
                         {"status", is_passed[index] ? "passed" : "failed"},
                         {"visibility", group.visibility.value_or("visible")},
                         {"output", student_view_of_group(input, solution, index)},
                         {"output_format", "text"}});
    }
    return format_json(json, 2) + "\n";
}

}  // namespace grader
