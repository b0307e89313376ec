#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/options/judging_options.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/installation.hpp"
#include "engine/self_test.hpp"
#include "os/error.hpp"
#include "os/machine.hpp"
#include "sandbox/layers.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

void print_row(Terminal& terminal, const std::string& state, const std::string& subject,
               const std::string& detail) {
    const std::string lines = printable_lines(trim(detail), std::string(17, ' '));
    terminal.print(
        fmt::format("{} {:<11} {}", state, subject, lines.empty() ? "\n" : lines.substr(17)));
}

/// Gives `is_well`.
bool report_part(Terminal& terminal, const std::string& subject, bool is_well,
                 const std::string& detail) {
    const Style& style = terminal.style();
    print_row(terminal, is_well ? style(Style::green, "ok  ") : style(Style::red, "FAIL"), subject,
              detail);
    return is_well;
}

bool report_stack_limit(Terminal& terminal) {
    const rlim_t stack = hard_limit(RLIMIT_STACK);
    const bool is_enough = stack >= static_cast<rlim_t>(Limits().memory_mb) * mebibyte;
    return report_part(
        terminal, "stack", is_enough,
        is_enough ? "may grow to the memory limit"
                  : fmt::format("the inherited hard limit is {} MiB; raise it with ulimit -Hs",
                                stack / mebibyte));
}

/// Those of the `chosen` languages, or all. A missing one is no fault until a suite names it.
void report_frameworks(Terminal& terminal, const JudgingOptions& options, const Words& chosen) {
    Toolchains toolchains(options.languages(), options.engine_options());
    for (const std::string& name : framework_names()) {
        const std::string& language = kind_named<FrameworkKind>(name).languages.at(0);
        if (!chosen.empty() && std::ranges::count(chosen, language) == 0) continue;
        const std::string subject = name == language ? name + " test" : name;
        try {
            report_part(terminal, subject, true,
                        toolchains.framework_version({.tests = {name, language}}));
        } catch (const JudgeError& missing) {
            print_row(terminal, terminal.style()(Style::yellow, "none"), subject, missing.what());
        }
    }
}

}  // namespace

ExitCode doctor_command(Arguments& arguments) {
    JudgingOptions options;
    std::vector<std::string> chosen;
    arguments.positionals("LANGUAGE", chosen, "The languages to try (default: all)");
    arguments.text("--cache DIR", options.cache, "The compile cache to use");
    options.declare_languages(arguments);
    arguments.parse();

    const LanguageTable& languages = options.languages();
    for (const std::string& id : chosen) {
        if (languages.find(id) == nullptr)
            throw InputError("\"" + printable(id) + "\" is no language; use " +
                             join(languages.ids(), ", "));
    }
    Terminal terminal;
    terminal.print(fmt::format("grader {}, with {} and {} MiB of memory\n", grader_version(),
                               count_of(static_cast<size_t>(usable_cores()), "usable core"),
                               usable_memory_bytes() / mebibyte));
    bool is_healthy = true;
    for (const Layer& layer : probe_layers()) {
        is_healthy &= report_part(terminal, layer.name, layer.fault.empty(),
                                  layer.fault.empty() ? layer.detail : layer.fault);
    }
    is_healthy &= report_stack_limit(terminal);
    // The missing layers were just reported, and the self-tests are our own code.
    options.sandbox = "best-effort";
    spdlog::set_level(spdlog::level::err);
    for (const LanguageSpec& language : languages.supported()) {
        if (!chosen.empty() && std::ranges::count(chosen, language.id()) == 0) continue;
        const InterruptScope interrupts;
        const SelfTest test = run_self_test(language, languages, options.engine_options());
        if (test.kind == SelfTest::Kind::not_installed) {
            print_row(terminal, terminal.style()(Style::yellow, "none"), language.id(),
                      test.detail);
        } else {
            is_healthy &= report_part(terminal, language.id(), test.kind == SelfTest::Kind::passed,
                                      test.detail);
        }
    }
    report_frameworks(terminal, options, chosen);
    return is_healthy ? ExitCode::success : ExitCode::judge_error;
}

}  // namespace grader
