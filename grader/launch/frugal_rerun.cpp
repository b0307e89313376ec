#include "launch/sandboxed_runner.hpp"

namespace grader {
namespace {

class RerunExecution final : public Execution {
public:
    RerunExecution(std::unique_ptr<Execution> usual, std::function<Outcome()> rerun)
        : usual_(std::move(usual)), rerun_(std::move(rerun)) {}

    Outcome wait() override {
        Outcome first = usual_->wait();
        if (first.ending.breach != Breach::memory) return first;
        Outcome second = rerun_();
        const bool keeps_to_limits =
            second.ending.breach == Breach::none && second.ending.kind != Ending::Kind::signalled;
        return std::move(keeps_to_limits ? second : first);
    }

private:
    std::unique_ptr<Execution> usual_;
    std::function<Outcome()> rerun_;
};

class RerunningRunner final : public Runner {
public:
    RerunningRunner(std::unique_ptr<Runner> usual,
                    std::function<std::unique_ptr<Runner>()> open_frugal)
        : usual_(std::move(usual)), open_frugal_(std::move(open_frugal)) {}

    std::unique_ptr<Execution> start(const Invocation& invocation) override {
        std::unique_ptr<Execution> usual = usual_->start(invocation);
        if (invocation.input_pipe >= 0 || invocation.bounds.disk != nullptr) return usual;
        return std::make_unique<RerunExecution>(std::move(usual), [this, invocation] {
            if (!frugal_) frugal_ = open_frugal_();
            return frugal_->start(invocation)->wait();
        });
    }

private:
    std::unique_ptr<Runner> usual_;
    std::function<std::unique_ptr<Runner>()> open_frugal_;
    std::unique_ptr<Runner> frugal_;
};

}  // namespace

std::unique_ptr<Runner> with_frugal_rerun(std::unique_ptr<Runner> usual,
                                          std::function<std::unique_ptr<Runner>()> open_frugal) {
    return std::make_unique<RerunningRunner>(std::move(usual), std::move(open_frugal));
}

}  // namespace grader
