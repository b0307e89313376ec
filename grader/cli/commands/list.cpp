#include <spdlog/spdlog.h>

#include "cli/names.hpp"
#include "cli/options/judging_options.hpp"
#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "engine/toolchains.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {

ExitCode list_command(Arguments& arguments) {
    JudgingOptions options;
    options.declare_languages(arguments);
    arguments.parse();

    std::string suites = "Suites:\n";
    std::string solvers = "Solvers:\n";
    for (const Problem* problem : known_problems()) {
        const std::string name(problem->name());
        suites += fmt::format(
            "  {:<18}{} for {}\n", name,
            count_of(open_problem(name, options.languages()).suite.cases.size(), "case"),
            to_string(problem->signature()));
        for (const auto& solver : own_installation().bundled_solvers(name)) {
            solvers += fmt::format("  {} for {}\n", pad_right(printable(solver.first), 17), name);
        }
    }
    // Finding a toolchain confines nothing, so any host can list its languages.
    spdlog::set_level(spdlog::level::err);
    Toolchains toolchains(options.languages(), {.sandbox = SandboxMode::best_effort});
    std::string languages = "Languages:\n";
    for (const LanguageSpec& language : options.languages().supported()) {
        const std::string extensions = join(language.files.extensions, " ");
        languages +=
            printable(fmt::format("  {:<18}{:<24} {}", language.id(),
                                  extensions.empty() ? "(by --language)" : extensions,
                                  toolchains.toolchain_of(language.id())
                                      .value_or("missing; " + language.how_to_install()))) +
            "\n";
    }
    Terminal().print(suites + solvers + languages + "Example suites and schemas are in " +
                     printable(own_installation().data_folder().string()) + "\n");
    return ExitCode::success;
}

}  // namespace grader
