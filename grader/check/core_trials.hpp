#pragma once

#include <array>
#include <chrono>
#include <optional>

#include "os/shared_core.hpp"

namespace grader {

/// Moves a long dialogue to one core, where the solution does not pay for waking another at each
/// turn. A program that spins as it waits is far slower there, so the move is a trial: it is undone
/// if the pace drops, and tried again ever more seldom.
class CoreTrials {
public:
    /// Call it at each step of the relay. A process that is not running is 0.
    void step(const std::array<pid_t, 2>& processes) {
        if (++steps_ == trial_start_ - timed_steps) started_ = Clock::now();
        if (steps_ == trial_start_) {
            const Clock::time_point now = Clock::now();
            deadline_ = now + 2 * (now - started_) + std::chrono::milliseconds(20);
            core_.emplace();
            for (const pid_t process : processes) core_->add(process);
        } else if (core_ && steps_ <= trial_start_ + timed_steps && Clock::now() > deadline_) {
            for (const pid_t process : processes) core_->release(process);
            core_.reset();
            trial_start_ *= 4;
        }
    }

    /// A trial has been held, and the pace kept up.
    bool has_kept_core() const { return core_ && steps_ > trial_start_ + timed_steps; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr size_t timed_steps = 100;

    size_t steps_ = 0;
    size_t trial_start_ = 2 * timed_steps;
    Clock::time_point started_;
    Clock::time_point deadline_;
    std::optional<SharedCore> core_;
};

}  // namespace grader
