#include "toolchain/tools/installed_tools.hpp"

#include <algorithm>
#include <sstream>

#include "os/lists.hpp"
#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::pair<std::string, std::string> name_and_value(const std::string& setting) {
    const size_t equals = setting.find('=');
    return {setting.substr(0, equals), setting.substr(equals + 1)};
}

bool is_set_by_launcher(const std::string& variable, const Words& command) {
    const auto [name, value] = name_and_value(variable);
    static const Words of_any_shell{"PATH", "PWD", "OLDPWD", "SHLVL", "_"};
    return std::ranges::count(command, variable) > 0 ||
           (environment_variable(name.c_str()) != value && !value.empty() &&
            std::ranges::count(of_any_shell, name) == 0);
}

}  // namespace

Tool ask_about_itself(const Words& command, const Words& question) {
    Words arguments = command;
    append(arguments, question);
    const TrustedRun run = run_trusted(arguments, time_to_answer);
    require_launched(command, run);
    std::istringstream answer(run.out);
    std::string program;
    Tool tool;
    if (!run.failure.empty() || !std::getline(answer, program) || !program.starts_with('/') ||
        !std::getline(answer, tool.version))
        throw UnfitCommand(command, "does not say which tool it is: " + complaint_of(run));
    tool.program = program;
    for (std::string record; std::getline(answer, record, '\0');) {
        const auto [name, value] = name_and_value(record);
        if (name == "argument") {
            tool.options.push_back(without_placeholders(value));
        } else if (name == "variable") {
            if (is_set_by_launcher(value, command))
                tool.environment.insert(name_and_value(without_placeholders(value)));
        } else if (name == "readable") {
            tool.readable.emplace_back(value);
        } else {
            tool.facts[name] = value;
        }
    }
    // A wrapper may put options of its own on either side.
    Words& options = tool.options;
    const auto asked =
        std::search(options.begin(), options.end(), question.begin(), question.end());
    if (asked != options.end()) options.erase(asked, asked + std::ssize(question));
    append(tool.readable, private_libraries(tool.program));
    return tool;
}

}  // namespace grader
