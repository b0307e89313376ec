#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "os/error.hpp"

namespace grader {

/// A value that is worked out once, by whichever thread first needs it. A JudgeError is kept too.
template <class Result>
class Lazy {
public:
    explicit Lazy(std::function<Result()> make) : make_(std::move(make)) {}

    const Result& get() {
        const std::lock_guard lock(mutex_);
        if (!result_ && !failure_) {
            try {
                result_ = make_();
            } catch (const JudgeError& error) {
                failure_ = error.what();
            }
        }
        if (failure_) throw JudgeError(*failure_);
        return *result_;
    }

private:
    std::function<Result()> make_;
    std::mutex mutex_;
    std::optional<Result> result_;
    std::optional<std::string> failure_;
};

}  // namespace grader
