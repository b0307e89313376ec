#include "formats/format.hpp"

#include <doctest/doctest.h>

#include "os/error.hpp"

namespace grader {

TEST_CASE("a format that leaves out part of a suite is told which") {
    const SuiteFormat format{"a table", nullptr, nullptr};
    LoadedProblem problem{{"sums", Task{ProgramTask()}}};
    Suite& suite = problem.suite;
    const auto lacks = [&](const std::string& member) {
        const std::string message = "a table was read as a suite without " + member;
        CHECK_THROWS_WITH_AS(require_complete(problem, format), message.c_str(), JudgeError);
    };
    lacks("files");
    problem.origin.settings_files = {"sums.tsv"};
    lacks("cases");
    suite.cases.emplace_back();
    lacks("groups");
    suite.groups = {{"default"}};
    lacks("limits");
    suite.limits = {Limits()};
    lacks("cases of its kind");
    suite.cases[0].body = ProgramCase();
    CHECK_NOTHROW(require_complete(problem, format));
}

}  // namespace grader
