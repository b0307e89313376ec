#pragma once

#include <set>

#include "toolchain/toolchain.hpp"

namespace grader {

/// Before it tells anyone that their code is wrong, the definition and the suite must be sound.
class CheckedToolchain : public Toolchain {
public:
    using Toolchain::Toolchain;

    /// Throws JudgeError in place of errors that any code would get.
    Compiled build_checked(const SourceSet& sources, const Target& target,
                           const std::shared_ptr<const ProjectRules>& rules);

private:
    std::mutex checks_mutex_;
    std::map<std::shared_ptr<const ProjectRules>, std::shared_ptr<class SetUpCheck>> checks_;
    std::mutex mutex_;
    /// In this run, by the self-test and the flags: a cached success would not show that it works
    /// now.
    std::set<std::pair<fs::path, Words>> passed_;
    Lazy<bool> can_start_{[this] { return require_own_run_starts(), true; }};

    /// Null where the rules hold nothing to check.
    SetUpCheck* check_of(const std::shared_ptr<const ProjectRules>& rules);
    SourceSet read_self_test(const fs::path& file) const;
    void require_own_run_starts();
    void require_self_tests(const Target& target);
    void require_compiles(const fs::path& self_test, Target target);
};

}  // namespace grader
