#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/options/judging_options.hpp"
#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "engine/installation.hpp"
#include "engine/self_test.hpp"
#include "os/error.hpp"
#include "os/machine.hpp"
#include "sandbox/layers.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

class DoctorCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positionals("LANGUAGE", chosen_, "The languages to try (default: all)");
        arguments.text("--cache DIR", options_.cache, "The compile cache to use");
        options_.languages.declare_files(arguments);
    }

    ExitCode run() override {
        const LanguageTable& languages = options_.languages.table();
        for (const std::string& id : chosen_) {
            if (languages.find(id) == nullptr)
                throw InputError("\"" + printable(id) + "\" is no language; use " +
                                 join(languages.ids(), ", "));
        }
        terminal_.print(fmt::format("grader {}, with {} and {} MiB of memory\n", grader_version(),
                                    count_of(static_cast<size_t>(usable_cores()), "usable core"),
                                    usable_memory_bytes() / mebibyte));
        for (const Layer& layer : probe_layers()) {
            report(layer.name, layer.fault.empty(),
                   layer.fault.empty() ? layer.detail : layer.fault);
        }
        report_stack_limit();
        // The missing layers were just reported, and the self-tests are our own code.
        options_.sandbox = "best-effort";
        spdlog::set_level(spdlog::level::err);
        for (const LanguageSpec& language : languages.supported()) {
            if (!chosen_.empty() && std::ranges::count(chosen_, language.id()) == 0) continue;
            const InterruptScope interrupts;
            const SelfTest test =
                run_self_test(language, languages, options_.engine_options(), interrupt_token());
            if (test.kind == SelfTest::Kind::not_installed) {
                print_row(terminal_.style()(Style::yellow, "none"), language.id(), test.detail);
            } else {
                report(language.id(), test.kind == SelfTest::Kind::passed, test.detail);
            }
        }
        return is_healthy_ ? ExitCode::success : ExitCode::judge_error;
    }

private:
    Terminal terminal_;
    JudgingOptions options_;
    std::vector<std::string> chosen_;
    bool is_healthy_ = true;

    void report(const std::string& subject, bool is_well, const std::string& detail) {
        is_healthy_ = is_healthy_ && is_well;
        print_row(is_well ? terminal_.style()(Style::green, "ok  ")
                          : terminal_.style()(Style::red, "FAIL"),
                  subject, detail);
    }

    void print_row(const std::string& state, const std::string& subject,
                   const std::string& detail) {
        const std::string lines = printable_lines(trim(detail), std::string(17, ' '));
        terminal_.print(
            fmt::format("{} {:<11} {}", state, subject, lines.empty() ? "\n" : lines.substr(17)));
    }

    void report_stack_limit() {
        const rlim_t stack = hard_limit(RLIMIT_STACK);
        const bool is_enough = stack >= static_cast<rlim_t>(Limits().memory_mb) * mebibyte;
        report("stack", is_enough,
               is_enough
                   ? "may grow to the memory limit"
                   : fmt::format("the inherited hard limit is {} MiB; raise it with ulimit -Hs",
                                 stack / mebibyte));
    }
};

}  // namespace

std::unique_ptr<Subcommand> make_doctor_command() {
    return std::make_unique<DoctorCommand>();
}

}  // namespace grader
