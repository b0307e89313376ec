// A fault of a suite's commands or provided files is no student's 0, and no student may pass a
// failure off as one. So each check here reads and runs only what the suite and the judge supply.
#pragma once

#include "os/lazy.hpp"
#include "toolchain/set_up/build_trial.hpp"

namespace grader {

/// Makes each check once. Safe to share between threads.
class SetUpCheck {
public:
    /// `toolchain` must outlive it.
    SetUpCheck(Toolchain& toolchain, const ProjectRules& rules);

    /// Throws JudgeError for a fault that every solution would meet as it runs.
    void require_runnable();

    /// Throws JudgeError if a solution's `errors` speak of a fault that is there without it.
    void require_not_to_blame(const std::string& errors, const Target& target);

private:
    Toolchain& toolchain_;
    ProjectRules rules_;
    Lazy<bool> is_runnable_;
    Lazy<std::optional<MissingPart>> missing_part_;
    std::mutex mutex_;
    /// By the provided file, and the suite's flags.
    std::map<std::pair<std::string, Words>, std::optional<std::string>> syntax_faults_;
};

}  // namespace grader
