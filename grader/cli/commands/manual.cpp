#include <spdlog/fmt/fmt.h>

#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "engine/installation.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string roff_text(std::string_view text) {
    return "\\&" +
           replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string command_section(const CommandInfo& command) {
    std::string usage = "grader " + command.name;
    std::string entries;
    bool has_options = false;
    for (const OptionInfo& option : options_of(command)) {
        const std::string spelled(trim(join(option.names, ", ") + " " + option.placeholder));
        if (option.is_required) usage += " " + spelled;
        if (option.names.empty() && !option.is_required) usage += " [" + spelled + "]";
        has_options = has_options || (!option.names.empty() && !option.is_required);
        entries += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(spelled), roff_text(option.help));
    }
    std::string examples;
    for (const std::string& example : command.examples)
        examples += roff_text(trim("grader " + command.name + " " + example)) + "\n";
    return fmt::format(".SS \"{}{}\"\n{}.\n{}.PP\n.RS\n.EX\n{}.EE\n.RE\n", roff_text(usage),
                       has_options ? " [OPTION...]" : "", roff_text(command.summary), entries,
                       examples);
}

}  // namespace

ExitCode manual_command(Arguments& arguments) {
    arguments.parse();

    std::string commands;
    for (const CommandInfo& command : known_commands()) commands += command_section(command);
    const std::string frame =
        read_own_file(own_installation().runtime_folder() / "shell/grader.1.in");
    Terminal().print(
        replace_all(replace_all(frame, "@VERSION@", grader_version()), "@COMMANDS@\n", commands));
    return ExitCode::success;
}

}  // namespace grader
