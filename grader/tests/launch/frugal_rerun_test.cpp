#include "launch/sandboxed_runner.hpp"

#include <doctest/doctest.h>

namespace grader::tests::reruns {
namespace {

/// Ends every case alike, and prints its own name.
class FixedRunner final : public Runner {
public:
    FixedRunner(const char* name, const Ending& ending)
        : outcome_{.ending = ending, .out = {name}} {}

    std::unique_ptr<Execution> start(const Invocation& /*invocation*/) override {
        auto finished = std::make_unique<Finished>();
        finished->outcome = outcome_;
        return finished;
    }

private:
    struct Finished final : Execution {
        Outcome outcome;
        Outcome wait() override { return outcome; }
    };

    Outcome outcome_;
};

std::string whose_outcome(const Ending& usual, const Ending& frugal,
                          const Invocation& invocation = {}) {
    const auto runner = with_frugal_rerun(std::make_unique<FixedRunner>("usual", usual), [&] {
        return std::make_unique<FixedRunner>("frugal", frugal);
    });
    return runner->start(invocation)->wait().out.text;
}

constexpr Ending out_of_memory{.kind = Ending::Kind::signalled, .breach = Breach::memory};
constexpr Ending out_of_time{.kind = Ending::Kind::signalled, .breach = Breach::cpu_time};

TEST_CASE("a frugal run counts only after too much memory, and only if it keeps to every limit") {
    CHECK(whose_outcome(out_of_memory, {}) == "frugal");
    CHECK(whose_outcome({}, {}) == "usual");
    CHECK(whose_outcome(out_of_time, {}) == "usual");
    CHECK(whose_outcome(out_of_memory, out_of_time) == "usual");
    CHECK(whose_outcome(out_of_memory, {.kind = Ending::Kind::signalled}) == "usual");
}

TEST_CASE("a case that talks to another program, or writes files, is not run again") {
    Invocation talking;
    talking.input_pipe = 0;
    CHECK(whose_outcome(out_of_memory, {}, talking) == "usual");
    const FolderBound folder{};
    Invocation writing;
    writing.bounds.disk = &folder;
    CHECK(whose_outcome(out_of_memory, {}, writing) == "usual");
}

}  // namespace
}  // namespace grader::tests::reruns
