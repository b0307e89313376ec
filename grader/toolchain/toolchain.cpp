#include "toolchain/toolchain.hpp"

#include "toolchain/commands/command_builder.hpp"
#include "toolchain/commands/suite_commands.hpp"
#include "toolchain/framework.hpp"

namespace grader {

Toolchain::Toolchain(const LanguageSpec& spec, const Resources& resources,
                     const ProjectRules& rules)
    : libraries_(rules.libraries),
      context_{spec, resources, tools_, libraries_},
      follows_suite_(!rules.run.empty()),
      is_framework_(!rules.tests.framework.empty()),
      named_(is_framework_ ? parts_of_framework(rules.tests.framework)
                           : parts_named(spec.builder, spec.runtime)),
      as_written_(follows_suite_ ? Parts{make_suite_builder(context_, rules),
                                         make_suite_runtime(context_, rules)}
                                 : parts_named(by_commands, by_commands)) {}

Toolchain::Parts Toolchain::parts_named(const std::string& builder,
                                        const std::string& runtime) const {
    return {kind_named<BuilderKind>(builder).make(context_),
            kind_named<RuntimeKind>(runtime).make(context_)};
}

Toolchain::Parts Toolchain::parts_of_framework(const std::string& name) const {
    const auto& kind = kind_named<FrameworkKind>(name);
    return {kind.make_builder(context_), kind.make_runtime(context_)};
}

Toolchain::Fit Toolchain::find_fit() const {
    if (follows_suite_) return {};
    try {
        runtime().follow_command();
        const OtherSteps steps = builder().follow_commands();
        return {is_framework_ ? OtherSteps() : steps};
    } catch (const UnfitCommand& unfit) {
        if (spec().digest.empty())
            throw MissingToolchain(unfit.what() + ("; " + spec().how_to_install()));
        if (is_framework_) throw;
        return {.misfit = unfit.what()};
    }
}

const Toolchain::Parts& Toolchain::in_force() {
    return follows_suite_ || !fit_.get().misfit.empty() ? as_written_ : named_;
}

bool Toolchain::runs_as_written() {
    return !follows_suite_ && !is_framework_ &&
           (spec().runtime == by_commands || !fit_.get().misfit.empty());
}

bool Toolchain::can_share_process() {
    try {
        // Built-in commands fit, so that no tool need be found for a solution that does not run.
        return !follows_suite_ && runtime().can_share_process() &&
               (spec().digest.empty() || !runs_as_written());
    } catch (const JudgeError&) {
        return false;  // Its solutions say why.
    }
}

Compiled Toolchain::run_steps(const std::vector<Words>& steps, const SourceSet& sources,
                              const Target& target) const {
    if (steps.empty()) return {};
    return static_cast<CommandBuilder&>(*as_written_.builder)
        .run({.compile = steps, .environment = builder().commands_for(target).environment}, sources,
             target);
}

Compiled Toolchain::build(const SourceSet& sources, const Target& target) {
    auto [steps, misfit] = fit_.get();
    if (!steps.wrapper.empty() && target.is_program()) steps.before.push_back(steps.wrapper);
    if (!misfit.empty() && !target.is_program())
        throw JudgeError("the definition of " + spec().id() + " cannot judge functions: " + misfit);
    if (steps.before.empty() && steps.after.empty())
        return in_force().builder->build(sources, target);

    // The suite's flags are for the compiler itself.
    Target plain = target;
    plain.flags.clear();
    Compiled before = run_steps(steps.before, sources, plain);
    if (before.errors) return before;
    SourceSet changed = sources;
    for (auto& [path, bytes] : before.files) changed.files[path] = std::move(bytes);
    Compiled compiled = builder().build(changed, target);
    if (compiled.errors) return compiled;
    changed.files[output_path] = compiled.artifact;
    Compiled after = run_steps(steps.after, changed, plain);
    if (after.errors) return after;
    if (after.files.contains(output_path)) compiled.artifact = std::move(after.files[output_path]);
    return compiled;
}

}  // namespace grader
