#pragma once

#include <set>

#include "submission/project_rules.hpp"
#include "toolchain/set_up_check.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// A language by its fast path where that fits its definition, and else by its commands. Before it
/// tells anyone that their code is wrong, its compiler must pass code that is right.
class SelfTestedLanguage {
public:
    SelfTestedLanguage(const LanguageSpec& spec, const Resources& resources);
    /// By the commands of `rules`, for which no code is known to be right.
    SelfTestedLanguage(const LanguageSpec& spec, const ProjectRules& rules,
                       const Resources& resources);

    const LanguageSpec& spec() const { return spec_; }
    Language& get() const { return *language_; }
    bool judges_functions() const { return judges_functions_; }

    /// Throws JudgeError in place of errors that any code would get.
    Compiled compile(const Source& source, const Target& target,
                     const std::shared_ptr<const ProjectRules>& rules);

private:
    const LanguageSpec& spec_;
    const Resources& resources_;
    std::unique_ptr<Language> language_;
    bool judges_functions_ = false;
    bool has_self_tests_ = true;
    std::mutex checks_mutex_;
    std::map<std::shared_ptr<const ProjectRules>, SetUpCheck> checks_;
    std::mutex mutex_;
    /// In this run, by the self-test and the flags: a cached success would not show that it works
    /// now.
    std::set<std::pair<fs::path, Words>> passed_;

    /// Null where the rules hold nothing to check.
    SetUpCheck* check_of(const std::shared_ptr<const ProjectRules>& rules);
    void require_self_tests(const Target& target);
    void require_compiles(const fs::path& self_test, const Target& target);
};

}  // namespace grader
