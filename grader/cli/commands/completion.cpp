#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "engine/installation.hpp"
#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// What may stand for a placeholder: words, and "/" for any path.
std::vector<std::string> candidates_for(const std::string& placeholder) {
    // What follows an optional choice is more often a path.
    if (placeholder.starts_with('['))
        return candidates_for(placeholder.substr(1, placeholder.size() - 2) + "|/");
    if (contains(placeholder, "|")) return split_words(replace_all(placeholder, "|", " "));
    if (placeholder == "SHELL") return {"bash", "fish", "zsh"};
    std::vector<std::string> words;
    for (const Problem* problem : known_problems()) {
        if (placeholder == "SUITE" || placeholder == "PROBLEM") words.emplace_back(problem->name());
        for (const std::string& kind :
             placeholder == "K" ? problem->kinds() : std::vector<std::string>())
            words.push_back(kind);
        for (const auto& solver : own_installation().bundled_solvers(problem->name())) {
            if (placeholder.starts_with("SOLUTION")) words.push_back(solver.first);
        }
    }
    for (const char* path : {"FILE", "DIR", "SUITE", "SOLUTION", "PACKAGE", ".json", "COMMAND"}) {
        if (contains(placeholder, path)) words.emplace_back("/");
    }
    return words;
}

/// A line for each place on a command line: "COMMAND:PLACE WORD...". The place is an option that
/// takes a value, "-" for the names of the options, or empty for the other arguments.
std::string completion_table() {
    std::string commands = ":";
    std::string table;
    for (const CommandInfo& command : known_commands()) {
        commands += " " + command.name;
        std::string names = command.name + ":- --help";
        std::string others = command.name + ":";
        for (const OptionInfo& option : options_of(command)) {
            const std::string words = join(candidates_for(option.placeholder), " ");
            if (option.names.empty()) others += " " + words;
            for (const std::string& name : option.names) {
                names += " " + name;
                if (!option.placeholder.empty())
                    table += fmt::format("{}:{} {}\n", command.name, name, words);
            }
        }
        table += fmt::format("{}\n{}\n", names, others);
    }
    return table + commands + "\n:- --help --version";
}

}  // namespace

ExitCode completion_command(Arguments& arguments) {
    std::string shell;
    arguments.positional("SHELL", shell, "bash, fish or zsh");
    arguments.parse();

    const std::vector<std::string> shells = candidates_for("SHELL");
    if (std::ranges::count(shells, shell) == 0)
        throw InputError("there is completion for " + join(shells, ", ") + ", and none for \"" +
                         shell + "\"");
    Terminal().print(replace_all(
        read_own_file(own_installation().runtime_folder() / ("shell/completion." + shell)),
        "@TABLE@", completion_table()));
    return ExitCode::success;
}

}  // namespace grader
