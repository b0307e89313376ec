#include <malloc.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "cli/interrupt.hpp"
#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "cli/workspace.hpp"
#include "engine/installation.hpp"
#include "os/error.hpp"
#include "os/fd.hpp"
#include "os/machine.hpp"
#include "os/stop.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string example_line(const CommandInfo& command, const std::string& example) {
    return "  " + std::string(trim("grader " + command.name + " " + example)) + "\n";
}

std::string general_help() {
    std::string commands;
    std::string examples;
    for (const CommandInfo& command : known_commands()) {
        commands += fmt::format("  {:<12}{}\n", command.name, command.summary);
        examples += example_line(command, command.examples.at(0));
    }
    return "grader judges solutions against a suite of cases, in a sandbox.\n"
           "Usage: grader COMMAND [ARGUMENTS], or grader --version\n\nCommands:\n" +
           commands + "\nExamples:\n" + examples +
           "\nExit codes: 0 all is well, 1 a solution or a check failed, 2 bad usage or input,\n"
           "3 the judge itself failed. See grader COMMAND --help for the options.\n";
}

ExitCode print_text(const std::string& text) {
    Terminal().print(text);
    return ExitCode::success;
}

ExitCode dispatch(std::vector<std::string> words) {
    if (words.empty()) throw InputError("no command given\n" + general_help());
    if (words[0] == "help" && words.size() == 2) words = {words[1], "--help"};
    const std::string name = words[0];
    if (name == "--version") return print_text(fmt::format("grader {}\n", grader_version()));
    if (name == "--help" || name == "-h" || name == "help") return print_text(general_help());

    std::vector<std::string> names;
    for (const CommandInfo& info : known_commands()) {
        names.push_back(info.name);
        if (info.name != name) continue;
        std::string examples;
        for (const std::string& example : info.examples) examples += example_line(info, example);
        Arguments arguments("grader " + name, info.summary, examples,
                            {words.begin() + 1, words.end()});
        try {
            return info.run(arguments);
        } catch (const HelpWanted& help) {
            return print_text(help.text);
        }
    }
    const auto nearest = nearest_word(name, names);
    throw InputError(
        "unknown command \"" + printable(name) + "\"; " +
        (nearest ? "did you mean " + *nearest + "?" : "the commands are " + join(names, ", ")));
}

/// Allocates nothing.
int report_lack_of_memory() {
    std::fputs(
        "grader: error: out of memory; give grader more (see ulimit -v), or use a smaller suite or "
        "a lower -j\n",
        stderr);
    return static_cast<int>(ExitCode::judge_error);
}

/// An exception cannot leave a destructor or a thread, and some destructors allocate.
void exit_for_uncatchable_lack_of_memory() {
    static std::atomic<bool> has_run_out = false;
    static const std::terminate_handler usual = std::get_terminate();
    std::set_new_handler([] {
        has_run_out = true;
        throw std::bad_alloc();
    });
    std::set_terminate([] {
        if (has_run_out) std::_Exit(report_lack_of_memory());
        usual();
    });
}

void set_up_process() {
    exit_for_uncatchable_lack_of_memory();
    // Left to itself, malloc keeps freed blocks of up to 32 MiB, such as a large suite's text.
    ::mallopt(M_MMAP_THRESHOLD, 4 * mebibyte);
    ::mallopt(M_TRIM_THRESHOLD, 8 * mebibyte);
    reserve_standard_streams();
    // These must come back as errors from write, to be reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // Ignoring it is inherited, and would make every child vanish before it is waited for.
    std::signal(SIGCHLD, SIG_DFL);
    rlimit files{};
    if (::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
    set_up_logging();
    if (environment_variable("GRADER_DEBUG")) spdlog::set_level(spdlog::level::debug);
}

int fail_with(ExitCode code, const std::exception& error) {
    spdlog::error("{}", trim(printable_lines(error.what(), "")));
    return static_cast<int>(code);
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    using namespace grader;
    try {
        set_up_process();
        const ExitCode code = dispatch({argv + 1, argv + argc});
        throw_if_interrupted();
        return static_cast<int>(code);
    } catch (const Stopped&) {
        close_command_workspace();
        // Dying of the signal tells a calling shell to stop its script too.
        std::signal(interrupting_signal(), SIG_DFL);
        std::raise(interrupting_signal());
        return 128 + interrupting_signal();
    } catch (const InputError& error) {
        return fail_with(ExitCode::bad_input, error);
    } catch (const std::bad_alloc&) {
        return report_lack_of_memory();
    } catch (const std::system_error& error) {
        // What a thread that cannot start throws.
        const bool lacks_room = error.code() == std::errc::resource_unavailable_try_again;
        return fail_with(
            ExitCode::judge_error,
            lacks_room ? std::runtime_error(
                             "out of memory or of threads; see ulimit -v and -u, or use a lower -j")
                       : std::runtime_error(error.what()));
    } catch (const std::exception& error) {
        return fail_with(ExitCode::judge_error, error);
    }
}
