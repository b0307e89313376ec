#pragma once

#include <atomic>
#include <functional>

#include "model/suite.hpp"

namespace grader {

/// Sees that each case is judged on the bytes that its digest was made of, since its files are read
/// anew for every solution. Safe to share between threads.
class CaseFileGuard {
public:
    explicit CaseFileGuard(const Suite& suite)
        : suite_(suite), matching_versions_(suite.cases.size()) {}

    /// Calls `judge`, unless the files of the case at `index` no longer have `digest`. Gives why
    /// there is no verdict, if they changed before the call or during it.
    std::optional<std::string> run(size_t index, const std::string& digest,
                                   const std::function<void()>& judge);

private:
    const Suite& suite_;
    /// For each case, the last version of its files that was found to have the digest.
    std::vector<std::atomic<size_t>> matching_versions_;
};

}  // namespace grader
