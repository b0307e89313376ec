#include "toolchain/set_up/set_up_check.hpp"

#include "text/strings.hpp"
#include "toolchain/set_up/provided_check.hpp"
#include "toolchain/set_up/run_trial.hpp"

namespace grader {

SetUpCheck::SetUpCheck(Toolchain& toolchain, const ProjectRules& rules)
    : toolchain_(toolchain),
      rules_{.provided = rules.provided_for(toolchain.spec().id()),
             .main = rules.main,
             .build = rules.build,
             .run = rules.run},
      is_runnable_([this] {
          toolchain_.runtime().require_sound(rules_, toolchain_);
          require_run_needs_no_process(toolchain_.spec(), rules_, toolchain_.resources());
          require_usable_sanitizers(toolchain_, rules_);
          return true;
      }),
      missing_part_([this] { return find_missing_part(toolchain_, rules_); }) {}

void SetUpCheck::require_runnable() {
    is_runnable_.get();
}

void SetUpCheck::require_not_to_blame(const std::string& errors, const Target& target) {
    // The words only save the trial, and spare a student who failed before the fault was reached.
    if (contains(errors, " find ") || contains(errors, "not found") ||
        contains(errors, "No such file")) {
        const std::optional<MissingPart>& missing = missing_part_.get();
        if (missing && contains(errors, missing->mark)) throw JudgeError(missing->message);
    }
    const std::lock_guard lock(mutex_);
    for (const auto& file : rules_.provided) {
        const std::string& path = file.first;
        if (!contains(errors, fs::path(path).filename().string() + ":")) continue;
        if (!syntax_faults_.contains({path, target.flags}))
            syntax_faults_[{path, target.flags}] = why_unparsable(path, toolchain_, rules_, target);
        if (const auto& fault = syntax_faults_[{path, target.flags}]) throw JudgeError(*fault);
    }
}

}  // namespace grader
