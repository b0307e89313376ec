#include "toolchain/set_up/checked_toolchain.hpp"

#include "text/strings.hpp"
#include "toolchain/set_up/run_trial.hpp"

namespace grader {

Compiled CheckedToolchain::build_checked(const SourceSet& sources, const Target& target,
                                         const std::shared_ptr<const ProjectRules>& rules) {
    if (target.is_program()) can_start_.get();
    SetUpCheck* check = check_of(rules);
    if (check != nullptr) check->require_runnable();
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
    return &checks_.try_emplace(rules, *this, *rules).first->second;
}

SourceSet CheckedToolchain::read_self_test(const fs::path& file) const {
    SourceSet sources{file, {{file.filename(), read_own_file(file)}}, file.filename()};
    sources.decode(spec().files);
    return sources;
}

/// A launcher that is executed as it is written would fail every solution.
void CheckedToolchain::require_own_run_starts() {
    const Commands& commands = spec().toolchains[0].program;
    if (!spec().has_own_run || commands.self_test.empty() || !runs_as_written()) return;
    const auto outcome = try_program(*this, read_self_test(commands.self_test), {});
    if (outcome && outcome->notes.was_refused_process && !outcome->ending.is_clean_exit())
        throw UnfitCommand(commands.run, "in the definition of " + spec().id() +
                                             " starts another program, which the sandbox refuses; "
                                             "name the runtime itself, or {out}");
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
