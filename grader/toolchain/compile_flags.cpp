#include "toolchain/compile_flags.hpp"

#include "text/strings.hpp"
#include "toolchain/builder.hpp"
#include "toolchain/compiling/sanitizers.hpp"

namespace grader {

void check_compile_flags(const LanguageSpec& spec, const Task& task) {
    const auto stated = task.compile_flags.find(spec.id());
    if (stated == task.compile_flags.end() || stated->second.empty()) return;
    if (spec.toolchains[0].program.compile.empty())
        throw InputError("the suite has compile_flags for " + spec.id() +
                         ", which is not compiled");
    if (asks_for_sanitizer(join(stated->second, " "), "leak"))
        throw InputError("compile_flags for " + spec.id() + ": -fsanitize=leak " + leak_refusal);
    const auto why_refused = kind_named<BuilderKind>(spec.builder).why_refused;
    if (why_refused == nullptr) return;
    if (const auto refusal = why_refused(stated->second, task.project.provided_for(spec.id())))
        throw InputError("compile_flags for " + spec.id() + ": " + *refusal);
}

}  // namespace grader
