#include <spdlog/fmt/fmt.h>

#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/installation.hpp"
#include "os/error.hpp"
#include "submission/discovery.hpp"
#include "text/display.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

/// The installed names hide the files from tools that would take them for the project's own.
fs::path name_in_assignment(const fs::path& installed) {
    const std::string name = fs::path(installed).replace_extension();
    return name.starts_with("github/") ? "." + name : name;
}

fs::path example_of(const std::string& framework) {
    return own_installation().languages_folder() /
           kind_named<FrameworkKind>(framework).languages.at(0) / "examples" / framework;
}

}  // namespace

ExitCode init_command(Arguments& arguments) {
    std::vector<std::string> folders;
    arguments.positionals("DIR", folders, "Where to write the assignment (default: here)");
    std::string framework;
    arguments.choice("--tests", framework, framework_names(),
                     "Write an assignment with unit tests in this framework");
    arguments.parse();

    if (folders.size() > 1) throw InputError("grader init takes one folder");
    const fs::path folder = folders.empty() ? "." : folders[0];
    const fs::path model = framework.empty() ? own_installation().runtime_folder() / "assignment"
                                             : example_of(framework);
    if (!is_existing_folder(model))
        throw JudgeError("the example assignment is missing from " + model.string());
    if (path_exists(folder) && !is_existing_folder(folder))
        throw InputError(printable(folder.string()) + ": it is no folder");
    const std::vector<fs::path> files = files_in_folder(model);
    for (const fs::path& file : files) {
        const fs::path target = folder / name_in_assignment(file);
        if (fs::exists(link_status_of(target)))
            throw InputError("will not overwrite " + printable(target.string()) +
                             "; name a new folder");
    }
    std::string text;
    for (const fs::path& file : files) {
        const fs::path target = (folder / name_in_assignment(file)).lexically_normal();
        write_file_and_folders(fs::absolute(target), read_own_file(model / file));
        text += "Wrote " + printable(target.string()) + "\n";
    }
    Terminal().print(fmt::format(
        "{}\nTo grade its example class:\n{}  grader run {}\n", text,
        folders.empty() ? "" : "  cd " + shell_quote(folder.string()) + "\n",
        framework.empty() ? "assignment.json students --roster roster.csv --gradebook upload.csv"
                          : "suite.json students --students --feedback feedback"));
    return ExitCode::success;
}

}  // namespace grader
