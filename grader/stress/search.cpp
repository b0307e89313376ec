#include "stress/search.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "os/stop.hpp"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

/// How a worker ended: with a failure, an exception, or neither.
struct WorkerResult {
    uint64_t number = UINT64_MAX;
    std::optional<Trial> trial = {};
    std::exception_ptr error = {};
};

/// The inputs that the trusted solution failed. Safe to share between threads.
class PassedOver {
public:
    /// Gives how many there are now.
    size_t add(uint64_t number, Trial trial) {
        const std::scoped_lock lock(mutex_);
        numbers_.push_back(number);
        if (number < first_.number) first_ = {number, std::move(trial)};
        return numbers_.size();
    }

    /// Once the workers have ended.
    void report_in(SearchResult& result) {
        result.passed_over = static_cast<uint64_t>(std::ranges::count_if(
            numbers_, [&](uint64_t number) { return number < result.tried; }));
        result.first_passed_over = std::move(first_.trial);
    }

private:
    std::mutex mutex_;
    std::vector<uint64_t> numbers_;
    WorkerResult first_;
};

}  // namespace

SearchResult search_for_failure(const StressSetup& setup, const InputSource& inputs, int jobs,
                                Duration time_budget,
                                const std::function<void(Duration, uint64_t)>& on_progress) {
    const Clock::time_point started = Clock::now();
    std::atomic<uint64_t> next_number = 0;
    std::atomic<bool> is_over = false;
    PassedOver passed_over;
    std::atomic<bool> has_accepted_any = false;
    const auto work = [&, stop = current_stop_token()]() -> WorkerResult {
        const StopScope scope(stop);
        TrialRunner trials(setup);
        while (!is_over && (next_number == 0 || Clock::now() - started < time_budget)) {
            WorkerResult result{next_number++};
            try {
                result.trial = trials.run(inputs(result.number), setup.limits);
                if (result.trial->trusted_failed && setup.passes_over) {
                    constexpr size_t hopeless_count = 300;
                    if (passed_over.add(result.number, std::move(*result.trial)) >=
                            hopeless_count &&
                        !has_accepted_any)
                        is_over = true;
                    continue;
                }
                if (result.trial->ruling.result.verdict == Verdict::AC) {
                    has_accepted_any = true;
                    continue;
                }
            } catch (...) {
                result.error = std::current_exception();
            }
            is_over = true;
            return result;
        }
        return {};
    };
    std::vector<std::future<WorkerResult>> workers;
    workers.reserve(static_cast<size_t>(jobs));
    while (workers.size() < static_cast<size_t>(jobs))
        workers.push_back(std::async(std::launch::async, work));

    WorkerResult first;
    for (std::future<WorkerResult>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
            if (on_progress) on_progress(Clock::now() - started, next_number);
        }
        if (WorkerResult result = worker.get(); result.number < first.number)
            first = std::move(result);
    }
    throw_if_stopped();
    if (first.error) std::rethrow_exception(first.error);
    SearchResult result{first.trial ? first.number + 1 : next_number.load(),
                        std::move(first.trial)};
    passed_over.report_in(result);
    return result;
}

}  // namespace grader
