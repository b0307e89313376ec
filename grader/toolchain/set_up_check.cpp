#include "toolchain/set_up_check.hpp"

#include "text/strings.hpp"
#include "toolchain/provided_check.hpp"
#include "toolchain/run_trial.hpp"

namespace grader {

SetUpCheck::SetUpCheck(Language& language, const LanguageSpec& spec, const ProjectRules& rules,
                       const Resources& resources)
    : language_(language),
      spec_(spec),
      rules_{.provided = rules.provided_for(spec.id()),
             .main = rules.main,
             .build = rules.build,
             .run = rules.run},
      is_runnable_([this, &resources] {
          require_sound_python(language_, spec_, rules_, resources);
          require_run_needs_no_process(spec_, rules_, resources);
          require_usable_sanitizers(language_, spec_, rules_);
          return true;
      }),
      missing_part_([this, &resources] {
          return find_missing_part(language_, spec_, rules_, *resources.languages);
      }) {}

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
            syntax_faults_[{path, target.flags}] =
                why_unparsable(path, language_, spec_, rules_, target);
        if (const auto& fault = syntax_faults_[{path, target.flags}]) throw JudgeError(*fault);
    }
}

}  // namespace grader
