#include "toolchain/self_tested_language.hpp"

#include "runtimes/fast_path.hpp"
#include "text/strings.hpp"
#include "toolchain/project_language.hpp"

namespace grader {

SelfTestedLanguage::SelfTestedLanguage(const LanguageSpec& spec, const Resources& resources)
    : spec_(spec), resources_(resources), language_(make_fast_path(spec, resources)) {
    const std::optional<Commands>& function = spec.toolchains[0].function;
    judges_functions_ = function && (language_ || !function->driver.empty());
    if (!language_) language_ = make_command_language(spec, resources);
}

SelfTestedLanguage::SelfTestedLanguage(const LanguageSpec& spec, const ProjectRules& rules,
                                       const Resources& resources)
    : spec_(spec),
      resources_(resources),
      language_(make_project_language(spec, rules, resources)),
      has_self_tests_(false) {}

Compiled SelfTestedLanguage::compile(const Source& source, const Target& target,
                                     const std::shared_ptr<const ProjectRules>& rules) {
    SetUpCheck* check = check_of(rules);
    if (check != nullptr) check->require_runnable();
    Compiled compiled = language_->compile(source, target);
    if (!compiled.errors) return compiled;
    if (has_self_tests_) require_self_tests(target);
    if (check != nullptr) check->require_not_to_blame(*compiled.errors, target);
    return compiled;
}

SetUpCheck* SelfTestedLanguage::check_of(const std::shared_ptr<const ProjectRules>& rules) {
    if (rules->starts_tools || (rules->run.empty() && rules->provided_for(spec_.id()).empty()))
        return nullptr;
    const std::lock_guard lock(checks_mutex_);
    return &checks_.try_emplace(rules, *language_, spec_, *rules, resources_).first->second;
}

void SelfTestedLanguage::require_self_tests(const Target& target) {
    const ToolchainSpec& toolchain = spec_.toolchains[0];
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

void SelfTestedLanguage::require_compiles(const fs::path& self_test, const Target& target) {
    const std::lock_guard lock(mutex_);
    if (self_test.empty() || passed_.contains({self_test, target.flags})) return;
    Source source = decode_files(read_program(self_test), spec_, {});
    source.bypasses_cache = true;
    if (const auto errors = language_->compile(source, target).errors) {
        throw JudgeError(language_->toolchain() + " fails on code that is known to be right; " +
                         (target.flags.empty()
                              ? (spec_.digest.empty() ? "re" + spec_.how_to_install()
                                                      : "check its definition, with grader doctor")
                              : "check the suite's compile_flags, " + join(target.flags, " ")) +
                         "\n" + *errors);
    }
    passed_.emplace(self_test, target.flags);
}

}  // namespace grader
