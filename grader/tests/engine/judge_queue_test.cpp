#include "engine/judge_queue.hpp"

#include <doctest/doctest.h>

#include <atomic>

#include "engine/time_limit.hpp"
#include "engine/workload.hpp"
#include "os/error.hpp"
#include "os/temp_dir.hpp"

namespace grader {
namespace {

class QueueFixture {
protected:
    TempDir folder_;
    LanguageTable languages_{own_installation().languages_folder(), {}};
    std::stop_source stop_;
    JudgeQueue queue_{languages_, {.jobs = 2}, stop_.get_token()};

    fs::path saved(const fs::path& name, std::string_view text) const {
        fs::path path = folder_.path() / name;
        fs::create_directories(path.parent_path());
        write_file(path, text);
        return path;
    }

    std::shared_ptr<LoadedProblem> loaded(const fs::path& path) const {
        return std::make_shared<LoadedProblem>(load_problem(path, load_options(languages_)));
    }

    std::shared_ptr<LoadedProblem> problem_expecting(const std::string& answer) const {
        return loaded(saved(
            answer + ".json",
            R"({"io": "stdio", "limits": {"time_ms": 600000}, "cases": [{"input": "3", "expected": ")" +
                answer + "\"}]}"));
    }

    Submission python(const std::string& name, std::string_view code) const {
        return {name, saved(name, code), "python"};
    }

    Results judged(const std::shared_ptr<LoadedProblem>& problem,
                   const std::vector<Submission>& submissions) {
        return judge_all(queue_, {{problem, submissions}}).at(0);
    }
};

TEST_CASE_FIXTURE(QueueFixture, "one queue judges several suites, each in one call") {
    const std::vector submissions{python("double.py", "print(2 * int(input()))"),
                                  python("square.py", "print(int(input()) ** 2)")};
    const Results doubles = judged(problem_expecting("6"), submissions);
    const Results squares = judged(problem_expecting("9"), submissions);
    CHECK(doubles.solutions.at(0).verdict == Verdict::AC);
    CHECK(doubles.solutions.at(1).verdict == Verdict::WA);
    CHECK(squares.solutions.at(0).verdict == Verdict::WA);
    CHECK(squares.solutions.at(1).verdict == Verdict::AC);
    CHECK(squares.environment.toolchains.contains("python"));
}

TEST_CASE_FIXTURE(QueueFixture, "submissions to any problem may come while others are judged") {
    const auto six = queue_.open(problem_expecting("6"));
    CHECK(queue_.submit(six, python("a.py", "print(6)")) == 0);
    queue_.submit(six, python("b.py", "import time\ntime.sleep(0.2)\nprint(9)"));
    std::string verdicts;
    while (const auto finished = queue_.next()) {
        verdicts += std::to_string(finished->ticket).append(code_of(finished->result.verdict));
        if (finished->ticket > 0) continue;
        queue_.submit(queue_.open(problem_expecting("9"), {.repeat = 2}),
                      python("c.py", "print(9)"));
    }
    CHECK(verdicts == "0AC1WA2AC");
}

TEST_CASE_FIXTURE(QueueFixture, "a stop ends an endless case, and another queue serves on") {
    const auto problem = problem_expecting("6");
    queue_.submit(queue_.open(problem), python("endless.py", "while True: pass"));
    int calls = 0;
    const Counter on_cases = [&](size_t, size_t) {
        if (++calls == 10) stop_.request_stop();
    };
    CHECK_THROWS_AS(queue_.next(on_cases), Stopped);
    CHECK(!queue_.next());
    JudgeQueue other(languages_, {}, {});
    other.submit(other.open(problem), python("right.py", "print(6)"));
    CHECK(other.next().value().result.verdict == Verdict::AC);
}

TEST_CASE_FIXTURE(QueueFixture, "a solution cannot read another suite of the run") {
    const auto own = problem_expecting("6");
    const auto other = problem_expecting("9");
    const std::vector<Submission> reader{python(
        "reader.py", "open('" + other->origin.settings_files.at(0).string() + "'); print(6)")};
    languages_.open_folders("python", {folder_.path()});
    REQUIRE(judged(own, reader).solutions.at(0).verdict == Verdict::AC);
    queue_.open(other);
    CHECK(judged(own, reader).solutions.at(0).verdict == Verdict::RE);
}

TEST_CASE_FIXTURE(QueueFixture, "a package is opened only once its time limit is derived") {
    saved("p/problem.yaml", "name: p\n");
    saved("p/data/secret/1.in", "3\n");
    saved("p/data/secret/1.ans", "6\n");
    const Submission accepted = python("p/submissions/accepted/a.py", "print(6)");
    const auto problem = loaded(folder_.path() / "p");
    CHECK_THROWS_AS(queue_.open(problem), JudgeError);
    make_ready(queue_, *problem, [](const std::string&) { return Counter(); });
    const Results results = judged(problem, {accepted});
    CHECK(results.solutions.at(0).verdict == Verdict::AC);
    CHECK(results.suite.limits.at(0).time_ms == 1000);
}

TEST_CASE_FIXTURE(QueueFixture, "steps run once each, and a failed one leaves the queue usable") {
    const auto problem = problem_expecting("6");
    std::atomic<size_t> sum = 0;
    const auto run = [&](size_t count, const Steps::Step& step) {
        queue_.run({count, [&] { return step; }}, {&problem->suite}, {});
    };
    CHECK_THROWS_AS(
        run(SIZE_MAX, [](size_t number) { return number != 7 ? true : throw InputError("7"); }),
        InputError);
    run(100, [&](size_t number) { return (sum += number + 1) > 0; });
    CHECK(sum == 5050);
    run(SIZE_MAX, [](size_t number) { return number < 50; });
    CHECK(judged(problem, {python("a.py", "print(6)")}).solutions.at(0).verdict == Verdict::AC);
}

}  // namespace
}  // namespace grader
