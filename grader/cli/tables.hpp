// Where reports and commands are registered: one row each.
#pragma once

#include "cli/subcommand.hpp"
#include "problems/bundled.hpp"
#include "report/formats.hpp"
#include "result/results_writer.hpp"

namespace grader {

struct CommandInfo {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    ExitCode (*run)(Arguments&);
};

struct ReportInfo {
    std::string option;
    std::string help;
    void (*write)(const ReportInput&, const TextSink&);
    bool takes_one_solution = false;
};

/// The results file is the first.
const std::vector<ReportInfo>& known_reports();
const std::vector<CommandInfo>& known_commands();

std::vector<OptionInfo> options_of(const CommandInfo& command);

}  // namespace grader
