#include "judge/pool.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "os/error.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

/// Decides a case's outcome from its number, how it is run, and the cases its runner has seen.
using Script =
    std::function<Outcome(int64_t number, Isolation isolation, const std::vector<int64_t>& seen)>;

Outcome answering(int64_t answer, Duration cpu_time = 1ms) {
    return {{.kind = Ending::Kind::alive, .cpu_time = cpu_time},
            Reply{ReplyKind::answer, {}, {answer}}};
}

Outcome timing_out() {
    return {{.kind = Ending::Kind::signalled, .breach = Breach::cpu_time, .cpu_time = 1h}};
}

class FakeSolution final : public Solution {
public:
    FakeSolution(Script script, bool shares) : script_(std::move(script)), shares_(shares) {}

    std::string name() const override { return "fake"; }
    std::string language() const override { return "fake"; }
    std::string digest() override { return ""; }
    std::string toolchain() const override { return ""; }
    Preparation prepare() override { return {}; }
    bool can_share_process() const override { return shares_; }
    std::unique_ptr<Runner> open(const RunnerSettings& settings) const override {
        return std::make_unique<FakeRunner>(script_, settings.isolation);
    }

private:
    struct Finished final : Execution {
        Outcome outcome;
        Outcome wait() override { return outcome; }
    };

    class FakeRunner final : public Runner {
    public:
        FakeRunner(const Script& script, Isolation isolation)
            : script_(script), isolation_(isolation) {}

        std::unique_ptr<Execution> start(const Invocation& invocation) override {
            auto finished = std::make_unique<Finished>();
            if (invocation.arguments.empty()) return finished;
            const int64_t number = decode(invocation.arguments)->get<Array>()[0].get<int64_t>();
            finished->outcome = script_(number, isolation_, seen_);
            seen_.push_back(number);
            return finished;
        }

    private:
        const Script& script_;
        Isolation isolation_;
        std::vector<int64_t> seen_;
    };

    Script script_;
    bool shares_;
};

/// Case N has the input N and the answer 0. Odd ones are in the second group.
Suite numbered_suite(int64_t count) {
    Suite suite{
        "fake", {FunctionTask{nullptr, {"f", {{"n", {}}}, {}}}}, {Limits()}, {{"even"}, {"odd"}}};
    for (int64_t number = 0; number < count; ++number) {
        suite.cases.push_back({std::to_string(number), CallCase{{{number}}, Value{int64_t{0}}},
                               static_cast<size_t>(number % 2)});
    }
    return suite;
}

struct FakeOptions {
    int jobs = 1;
    bool fail_fast = false;
};

SolutionResult judge_fake(const Suite& suite, Script script, const FakeOptions& options = {},
                          bool shares = false) {
    const SuiteRecord record = record_suite(suite);
    Pool pool;
    Candidate candidate{
        std::make_shared<SuiteJudge>(suite, record, SuitePrograms(), pool.run_lock(), nullptr),
        std::make_shared<FakeSolution>(std::move(script), shares)};
    if (options.fail_fast) candidate.plan.cases.stops_after = stop_at_first_failure(suite);
    pool.add(std::move(candidate), static_cast<size_t>(options.jobs));
    return pool.next([](size_t) {}).value();
}

std::string codes_of(const SolutionResult& result) {
    std::string codes;
    for (const CaseResult& test : result.cases)
        codes.append(codes.empty() ? "" : " ").append(code_of(test.verdict));
    return codes;
}

TEST_CASE("early stops and scores follow suite order, whichever case ends first") {
    const Script later_ends_sooner = [](int64_t number, Isolation, const auto&) {
        std::this_thread::sleep_for((8 - number) * 1ms);
        return number == 3 || number == 4 || number == 6 ? timing_out() : answering(0);
    };
    for (const int jobs : {1, 3, 8}) {
        Suite suite = numbered_suite(8);
        CHECK(codes_of(judge_fake(suite, later_ends_sooner, {.jobs = jobs, .fail_fast = true})) ==
              "AC AC AC TLE SKIP SKIP SKIP SKIP");

        suite.groups[1] = {"odd", 60, Scoring::all};
        const SolutionResult scored = judge_fake(suite, later_ends_sooner, {jobs});
        CHECK(codes_of(scored) == "AC AC AC TLE TLE SKIP TLE SKIP");
        CHECK(scored.score == 2);
        CHECK(scored.max_score == 64);

        suite = numbered_suite(8);
        suite.limits[0].max_timeouts = 1;
        CHECK(codes_of(judge_fake(suite, later_ends_sooner, {jobs})) ==
              "AC AC AC TLE TLE SKIP SKIP SKIP");

        // Each TLE counts as its wall limit of 5 s, and as 9 s where the language gets double time.
        suite = numbered_suite(8);
        suite.timeout_budget_ms = 9000;
        CHECK(codes_of(judge_fake(suite, later_ends_sooner, {jobs})) ==
              "AC AC AC TLE TLE SKIP SKIP SKIP");
        suite.limits[0].time_factor["fake"] = 2;
        CHECK(codes_of(judge_fake(suite, later_ends_sooner, {jobs})) ==
              "AC AC AC TLE SKIP SKIP SKIP SKIP");
    }
}

TEST_CASE("a narrow TLE is run again with no other case running, and a hopeless one is not") {
    std::atomic<int> running = 0;
    std::atomic<int> narrow_runs = 0;
    std::atomic<int> hopeless_runs = 0;
    const Script script = [&](int64_t number, Isolation, const auto&) {
        ++running;
        std::this_thread::sleep_for(2ms);
        const bool is_alone = running-- == 1;
        if (number == 2)
            return ++narrow_runs == 2 && is_alone ? answering(0) : answering(0, 2100ms);
        hopeless_runs += number == 5 ? 1 : 0;
        return number == 5 ? timing_out() : answering(0);
    };
    const SolutionResult result = judge_fake(numbered_suite(40), script, {4});
    CHECK(result.cases[2].verdict == Verdict::AC);
    CHECK(result.cases[5].verdict == Verdict::TLE);
    CHECK(hopeless_runs == 1);
}

TEST_CASE("where a fresh process disagrees, every case is judged again in one") {
    const Script leaks_state = [](int64_t number, Isolation isolation, const auto&) {
        if (isolation == Isolation::shared) return answering(number == 2 ? 1 : 0);
        return answering(number == 0 ? 1 : 0);
    };
    for (const int jobs : {1, 4})
        CHECK(codes_of(judge_fake(numbered_suite(4), leaks_state, {jobs}, true)) == "WA AC AC AC");
}

TEST_CASE("no hidden case starts before every visible one has ended") {
    Suite suite = numbered_suite(8);
    for (const size_t hidden : {0U, 1U, 5U}) suite.cases[hidden].hidden = true;
    for (const int jobs : {1, 2, 5}) {
        std::atomic<int> visible_ended = 0;
        std::atomic<int> started_early = 0;
        const Script script = [&](int64_t number, Isolation, const auto&) {
            if (suite.cases[static_cast<size_t>(number)].hidden) {
                started_early += visible_ended < 5 ? 1 : 0;
            } else {
                std::this_thread::sleep_for(number * 1ms);
                ++visible_ended;
            }
            return answering(number == 1 || number == 6 ? 1 : 0);
        };
        CHECK(codes_of(judge_fake(suite, script, {jobs})) == "AC WA AC AC AC AC WA AC");
        CHECK(started_early == 0);
    }
}

TEST_CASE("a group that Gradescope withholds runs between the visible cases and the hidden ones") {
    Suite suite = numbered_suite(5);
    suite.cases[0].hidden = true;
    suite.groups[1].visibility = "after_due_date";
    std::vector<int64_t> order;
    judge_fake(suite, [&](int64_t number, Isolation, const auto&) {
        order.push_back(number);
        return answering(0);
    });
    CHECK(order == std::vector<int64_t>{2, 4, 1, 3, 0});
}

TEST_CASE("a visible case that must run again after a hidden one tells only its verdict") {
    Suite suite = numbered_suite(3);
    suite.cases[0].hidden = true;
    constexpr int64_t secret = 7070707;
    bool knows_secret = false;
    const Script script = [&](int64_t number, Isolation isolation, const auto&) {
        knows_secret = knows_secret || number == 0;
        if (number == 0) return answering(isolation == Isolation::shared ? 1 : 0);
        return answering(knows_secret ? secret : number - 1);
    };
    const SolutionResult result = judge_fake(suite, script, {}, true);
    CHECK(codes_of(result) == "AC WA WA");
    CHECK_FALSE(result.cases[1].actual);
    CHECK(result.cases[1].message.find("--isolation process") != std::string::npos);
    REQUIRE(result.cases[2].actual);
    CHECK(result.cases[2].actual->value == Value{int64_t{1}});
}

TEST_CASE("the judge's own failure outranks a solution's, and leaves no score") {
    const SolutionResult result =
        judge_fake(numbered_suite(3), [](int64_t number, Isolation, const auto&) {
            if (number == 1) throw JudgeError("disk full");
            return answering(number == 0 ? 1 : 0);
        });
    CHECK(codes_of(result) == "WA JE AC");
    CHECK(result.verdict == Verdict::JE);
    CHECK_FALSE(result.score);
}

}  // namespace
}  // namespace grader
