#include "toolchain/compile_flags.hpp"

#include <spdlog/fmt/fmt.h>

#include "os/error.hpp"
#include "runtimes/java/jvm_flags.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void check_sanitizers(const std::string& language, const Words& flags) {
    for (const std::string& flag : flags) {
        if (!flag.starts_with("-fsanitize=")) continue;
        for (const std::string& name :
             split_words(replace_all(flag.substr(flag.find('=') + 1), ",", " "))) {
            if (name != "leak") continue;
            throw InputError(fmt::format(
                "compile_flags for {}: -fsanitize=leak cannot be obeyed: LeakSanitizer traces its "
                "own process, which the sandbox forbids",
                language));
        }
    }
}

}  // namespace

void check_compile_flags(const LanguageSpec& spec, const Task& task) {
    const auto stated = task.compile_flags.find(spec.id());
    if (stated == task.compile_flags.end() || stated->second.empty()) return;
    const ToolchainSpec& toolchain = spec.toolchains[0];
    if (toolchain.program.compile.empty())
        throw InputError("the suite has compile_flags for " + spec.id() +
                         ", which is not compiled");
    check_sanitizers(spec.id(), stated->second);
    if (toolchain.fast_path == "jvm" || toolchain.fast_path == "kotlin")
        check_jvm_flags(spec.id(), stated->second, task.project.provided_for(spec.id()));
}

}  // namespace grader
