#include "toolchain/set_up/checked_toolchain.hpp"

#include "text/strings.hpp"
#include "toolchain/set_up/build_trial.hpp"
#include "toolchain/set_up/run_trial.hpp"

namespace grader {

/// A fault of a suite's commands or provided files is no student's 0, and no student may pass a
/// failure off as one. So each check reads and runs only what the suite and the judge supply. Each
/// is made once. Safe to share between threads.
class SetUpCheck {
public:
    SetUpCheck(Toolchain& toolchain, const ProjectRules& rules)
        : toolchain_(toolchain),
          rules_{.provided = rules.provided_for(toolchain.spec().id()),
                 .main = rules.main,
                 .build = rules.build,
                 .run = rules.run} {}

    /// Throws JudgeError for a fault that every solution would meet as it runs.
    void require_runnable(const Target& target) {
        is_runnable_.get();
        if (!target.starts_processes) is_one_process_.get();
    }

    /// Throws JudgeError if a solution's `errors` speak of a fault that is there without it.
    void require_not_to_blame(const std::string& errors, const Target& target) {
        // The words only save the trial, and spare a student who failed before the fault was
        // reached.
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
                    why_unparsable(path, toolchain_, rules_, target);
            if (const auto& fault = syntax_faults_[{path, target.flags}]) throw JudgeError(*fault);
        }
    }

private:
    Toolchain& toolchain_;
    ProjectRules rules_;
    Lazy<bool> is_runnable_{[this] {
        toolchain_.runtime().require_sound(rules_, toolchain_);
        require_usable_sanitizers(toolchain_, rules_);
        return true;
    }};
    Lazy<bool> is_one_process_{[this] {
        require_run_needs_no_process(toolchain_.spec(), rules_, toolchain_.resources());
        return true;
    }};
    Lazy<std::optional<MissingPart>> missing_part_{
        [this] { return find_missing_part(toolchain_, rules_); }};
    std::mutex mutex_;
    /// By the provided file, and the suite's flags.
    std::map<std::pair<std::string, Words>, std::optional<std::string>> syntax_faults_;
};

Compiled CheckedToolchain::build_checked(const SourceSet& sources, const Target& target,
                                         const std::shared_ptr<const ProjectRules>& rules) {
    // The suite's reference shows that these are sound.
    if (!rules->tests.framework.empty()) return build(sources, target);
    if (target.is_program() && !target.starts_processes) can_start_.get();
    SetUpCheck* check = check_of(rules);
    if (check != nullptr) check->require_runnable(target);
    Compiled compiled = build(sources, target);
    if (!compiled.errors) return compiled;
    // No code is known to be right for a suite's own commands.
    if (rules->run.empty()) require_self_tests(target);
    if (check != nullptr) check->require_not_to_blame(*compiled.errors, target);
    return compiled;
}

SetUpCheck* CheckedToolchain::check_of(const std::shared_ptr<const ProjectRules>& rules) {
    if (rules->starts_tools || (rules->run.empty() && rules->provided_for(spec().id()).empty()))
        return nullptr;
    const std::lock_guard lock(checks_mutex_);
    std::shared_ptr<SetUpCheck>& check = checks_[rules];
    if (!check) check = std::make_shared<SetUpCheck>(*this, *rules);
    return check.get();
}

SourceSet CheckedToolchain::read_self_test(const fs::path& file) const {
    SourceSet sources{file, {{file.filename(), read_own_file(file)}}, file.filename()};
    sources.decode(spec().files);
    return sources;
}

/// Executed as it is written, a launcher or a wrong option would fail every solution. Under any
/// other tool or script, the self-test need not pass.
void CheckedToolchain::require_own_run_starts() {
    const Commands& commands = spec().toolchains[0].program;
    if (!spec().has_own_run || commands.self_test.empty() || !runs_as_written()) return;
    const ByteSource input("20 22\n");
    const auto outcome = try_program(*this, read_self_test(commands.self_test), {}, &input);
    if (!outcome || outcome->ending.is_clean_exit()) return;
    const std::string place = "in the definition of " + spec().id();
    if (outcome->notes.was_refused_process)
        throw UnfitCommand(commands.run, place +
                                             " starts another program, which the sandbox "
                                             "refuses; name the runtime itself, or {out}");
    const auto is_tool_or_option = [&](const std::string& word) {
        return word == spec().toolchains[0].run_tool.name || word.starts_with('-') ||
               word.starts_with('{');
    };
    if (outcome->ending.breach == Breach::none &&
        std::ranges::all_of(commands.run, is_tool_or_option))
        throw UnfitCommand(commands.run, place + " fails on right code\n" + outcome->err.text);
}

void CheckedToolchain::require_self_tests(const Target& target) {
    const ToolchainSpec& toolchain = spec().toolchains[0];
    if (target.is_program()) {
        require_compiles(toolchain.program.self_test, {});
    } else {
        require_compiles(
            toolchain.function.value().self_test,
            {Interface{{"solution", {{"numbers", Type::array_of(Scalar::int32)}}, Scalar::int32}}});
    }
    if (!target.flags.empty())
        require_compiles(toolchain.program.self_test, {.flags = target.flags});
}

void CheckedToolchain::require_compiles(const fs::path& self_test, Target target) {
    const std::lock_guard lock(mutex_);
    if (self_test.empty() || passed_.contains({self_test, target.flags})) return;
    target.bypasses_cache = true;
    if (const auto errors = build(read_self_test(self_test), target).errors) {
        throw JudgeError(version() + " fails on code that is known to be right; " +
                         (target.flags.empty()
                              ? (spec().digest.empty() ? "re" + spec().how_to_install()
                                                       : "check its definition, with grader doctor")
                              : "check the suite's compile_flags, " + join(target.flags, " ")) +
                         "\n" + *errors);
    }
    passed_.emplace(self_test, target.flags);
}

}  // namespace grader
