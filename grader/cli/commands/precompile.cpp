#include "cli/interrupt.hpp"
#include "cli/subcommand.hpp"
#include "engine/toolchains.hpp"

namespace grader {

ExitCode precompile_command(Arguments& arguments) {
    arguments.parse();

    const InterruptScope interrupts;
    Toolchains(built_in_languages()).precompile();
    return ExitCode::success;
}

}  // namespace grader
