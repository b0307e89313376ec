#pragma once

#include <functional>
#include <string>
#include <vector>

namespace grader {

/// Collects what is wrong with a file, so that one run reports it all.
class Faults {
public:
    /// `subject` is what has the faults: "the suite".
    explicit Faults(std::string subject) : subject_(std::move(subject)) {}

    void add(const std::string& fault);
    /// Runs `read`. If that throws InputError, it adds the error as a fault and gives false.
    bool attempt(const std::function<void()>& read);
    size_t count() const { return count_; }

    /// Throws InputError with the list, unless it is empty.
    void throw_if_any() const;

private:
    std::string subject_;
    std::vector<std::string> listed_;
    size_t count_ = 0;
};

}  // namespace grader
