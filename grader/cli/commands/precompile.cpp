#include "cli/interrupt.hpp"
#include "cli/options/language_options.hpp"
#include "cli/subcommand.hpp"
#include "engine/toolchains.hpp"
#include "os/stop.hpp"

namespace grader {

namespace {

class PrecompileCommand final : public Subcommand {
public:
    void declare(Arguments& /*arguments*/) override {}

    ExitCode run() override {
        const InterruptScope interrupts;
        const StopScope scope(interrupt_token());
        Toolchains(built_in_languages()).precompile();
        return ExitCode::success;
    }
};

}  // namespace

std::unique_ptr<Subcommand> make_precompile_command() {
    return std::make_unique<PrecompileCommand>();
}

}  // namespace grader
