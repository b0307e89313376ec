#pragma once

#include <stop_token>
#include <utility>

namespace grader {

/// Unwinds the stack once a stop is requested, so that every owner cleans up. Not a std::exception:
/// nothing that turns failures into verdicts may catch it.
struct Stopped {};

/// While one lives, every wait for a process on its thread ends when `token` asks. Whoever starts a
/// thread passes `current_stop_token()` on to it.
class StopScope {
public:
    explicit StopScope(std::stop_token token) : outer_(std::exchange(current_, std::move(token))) {}
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;
    ~StopScope() { current_ = std::move(outer_); }

    friend std::stop_token current_stop_token();
    friend void throw_if_stopped();

private:
    static inline thread_local std::stop_token current_;
    std::stop_token outer_;
};

inline std::stop_token current_stop_token() {
    return StopScope::current_;
}

inline void throw_if_stopped() {
    if (StopScope::current_.stop_requested()) throw Stopped();
}

}  // namespace grader
