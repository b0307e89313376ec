#include "toolchain/toolchain.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "text/strings.hpp"

namespace grader {

fs::path require_tool(const std::string& name, const std::string& advice) {
    const bool is_path = contains(name, "/");
    if (is_path && ::access(name.c_str(), X_OK) != 0)
        throw MissingToolchain(fmt::format("{}: {}; {}", name, errno_text(), advice));
    if (auto path = is_path ? std::optional<fs::path>(name) : find_on_path(name)) return *path;
    throw MissingToolchain(fmt::format("{} is not on PATH; {}", name, advice));
}

TrustedRun ask_tool(const std::vector<std::string>& arguments, const std::string& advice,
                    std::optional<std::vector<std::string>> environment) {
    TrustedRun run = run_trusted(arguments, std::chrono::seconds(60), std::move(environment));
    if (run.failure.empty()) return run;
    throw MissingToolchain(fmt::format(
        "{} does not work: {}; {}", arguments.at(0),
        trim(run.err).empty() ? "it " + run.failure : std::string(trim(run.err)), advice));
}

std::vector<fs::path> private_libraries(const fs::path& program) {
    std::error_code missing;
    const fs::path prefix = fs::canonical(program, missing).parent_path().parent_path();
    if (missing || prefix == "/" || prefix == "/usr" || prefix == "/usr/local") return {};
    return {prefix / "lib", prefix / "lib64"};
}

std::vector<fs::path> link_targets(const std::vector<fs::path>& folders) {
    std::error_code unreadable;
    std::set<fs::path> roots;
    for (const fs::path& folder : folders) roots.insert(fs::canonical(folder, unreadable));
    roots.erase(fs::path());
    const auto is_below_a_root = [&](const fs::path& path) {
        return std::any_of(roots.begin(), roots.end(), [&](const fs::path& root) {
            return root != path && is_within(path, root);
        });
    };
    std::set<fs::path> targets;
    for (const fs::path& root : roots) {
        if (is_below_a_root(root)) continue;
        for (const auto& entry : fs::recursive_directory_iterator(
                 root, fs::directory_options::skip_permission_denied, unreadable)) {
            const fs::path target =
                entry.is_symlink(unreadable) ? fs::canonical(entry.path(), unreadable) : fs::path();
            // A link back up, such as to /usr, would open far more than a toolchain.
            if (!target.empty() && !is_below_a_root(target) && !is_within(root, target))
                targets.insert(target);
        }
    }
    return {targets.begin(), targets.end()};
}

std::string file_identity(const fs::path& path) {
    std::error_code missing;
    return fmt::format("{} {} {}", path.string(), fs::file_size(path, missing),
                       fs::last_write_time(path, missing).time_since_epoch().count());
}

void preload(Command& command, const Resources& resources, const std::string& name) {
    const fs::path folder = resources.runtime_folder / "preload";
    if (std::ranges::count(command.library_folders, folder) == 0) {
        command.files.readable.push_back(folder);
        command.library_folders.push_back(folder);
    }
    command.preloaded.push_back("lib" + name + ".so");
}

LaunchPlan launch_executable(Command command, const Resources& resources,
                             const RunnerSettings& settings, const Target& target) {
    command.arguments.insert(command.arguments.begin(),
                             {resources.runtime_folder / "grader-launcher",
                              target.is_program() ? "program" : "function"});
    LaunchPlan plan = fork_server(std::move(command), settings);
    plan.needs_exec_key = true;
    return plan;
}

void require_version(const std::string& version, const std::string& least,
                     const std::string& advice) {
    const size_t digit = version.find_first_of("0123456789", version.find(' '));
    if (digit == std::string::npos || ::strverscmp(version.c_str() + digit, least.c_str()) >= 0)
        return;
    throw MissingToolchain(fmt::format(
        "{} is too old: grader needs version {} or later; put a newer one first on PATH, or {}",
        version, least, advice));
}

}  // namespace grader
