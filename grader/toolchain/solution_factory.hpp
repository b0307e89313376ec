#pragma once

#include <set>

#include "model/suite.hpp"
#include "toolchain/language.hpp"
#include "toolchain/solution.hpp"

namespace grader {

struct ReadOptions {
    /// Of source files that are not UTF-8.
    std::optional<std::string> encoding = {};
    /// Canonical paths that never join a submission, even from its own folder.
    std::set<fs::path> closed = {};
};

/// Makes submissions into solutions, which share what their languages have found and warmed up. It
/// must outlive them, and the table must outlive it.
class SolutionFactory {
public:
    SolutionFactory(const LanguageTable& table, Resources resources, ReadOptions options);
    SolutionFactory(const SolutionFactory&) = delete;
    SolutionFactory& operator=(const SolutionFactory&) = delete;
    ~SolutionFactory();

    /// Throws InputError if the task has a setting that the submission's language cannot obey.
    std::unique_ptr<Solution> make(Submission submission, const Task& task);

    /// Its name and version, or nothing where it is not installed.
    std::optional<std::string> toolchain_of(const std::string& language,
                                            const ProjectRules& rules = {});

    /// See Language::precompile.
    void precompile();

private:
    const LanguageTable& table_;
    Resources resources_;
    ReadOptions options_;
    std::map<std::string, std::unique_ptr<class SelfTestedLanguage>> languages_;

    /// For projects in a language that has no definition.
    std::map<std::string, LanguageSpec> bare_specs_;
    std::shared_ptr<const ProjectRules> last_rules_ = std::make_shared<ProjectRules>();

    SelfTestedLanguage& language_for(const LanguageSpec& spec);
    SelfTestedLanguage& project_in(const std::string& language, const ProjectRules& rules);
};

}  // namespace grader
