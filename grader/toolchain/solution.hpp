// The one interface through which the judge sees every solution.
#pragma once

#include "launch/runner.hpp"
#include "submission/submission.hpp"

namespace grader {

/// A solution's failure is a value; only the judge's own is a JudgeError. Once prepared, it is
/// safe to share between threads.
class Solution {
public:
    virtual ~Solution() = default;

    virtual std::string name() const = 0;
    virtual std::string language() const = 0;

    /// Of all its files, which this reads if need be. Empty if there is nothing to read.
    virtual std::string digest() = 0;

    /// Its name and version. Only for a solution that has a digest.
    virtual std::string toolchain() const = 0;

    /// Whether it is better prepared later, because another worker is doing what it needs.
    virtual bool would_wait() const { return false; }

    virtual Preparation prepare() = 0;

    /// After its compiler failed: the errors that no text of a provided file has any part in.
    virtual std::optional<std::string> errors_without_provided_text() { return std::nullopt; }
    /// For what it says as it loads or runs.
    virtual std::string without_provided_lines(std::string text) const { return text; }

    /// A line that may explain any of its failures. Mostly empty.
    virtual std::string remark() const { return {}; }
    /// Once it has a digest: names a file that is not all text in its encoding. Mostly empty.
    virtual std::string encoding_fault() const { return {}; }

    /// Whether cases run in one process under shared isolation, so that failures need confirming.
    virtual bool can_share_process() const = 0;

    /// Whether its requests must end with the lengths of the expected answer's arrays.
    virtual bool needs_answer_lengths() const { return false; }

    virtual std::unique_ptr<Runner> open(const RunnerSettings& settings) const = 0;
    /// The same work with the hidden tests, which is prepared by the first call. Null if there are
    /// none.
    virtual const Solution* with_hidden_tests() const { return nullptr; }
    /// What `prepare` gave.
    virtual Preparation preparation() const { return {}; }
    /// What belongs in its working folder. Empty unless its task looks at files.
    virtual const SourceSet& files() const {
        static const SourceSet none;
        return none;
    }
};

}  // namespace grader
