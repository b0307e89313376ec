// What the languages share in finding their tools.
#pragma once

#include "os/append.hpp"
#include "os/error.hpp"
#include "os/lazy.hpp"
#include "os/subprocess.hpp"
#include "toolchain/language.hpp"

namespace grader {

/// A tool is absent, broken or too old. The message says how to install it.
class MissingToolchain : public JudgeError {
public:
    using JudgeError::JudgeError;
};

struct Toolchain {
    /// The real one: asked of the tool itself, because PATH may hold only a shim.
    fs::path program;
    std::string version;
    std::vector<fs::path> readable = {};
};

/// These three throw MissingToolchain, with `advice` on how to get it.
fs::path require_tool(const std::string& name, const std::string& advice);

/// Runs a tool unconfined, to ask about itself.
TrustedRun ask_tool(const std::vector<std::string>& arguments, const std::string& advice,
                    std::optional<std::vector<std::string>> environment = {});

/// `version` is a name and then a number.
void require_version(const std::string& version, const std::string& least,
                     const std::string& advice);

/// The library folders of a tool that is installed under a prefix of its own. None for the
/// system's prefixes, which hold much else.
std::vector<fs::path> private_libraries(const fs::path& program);

/// What links below `folders` lead to, where that lies outside all of them. Distributions link
/// headers and settings from elsewhere, and the sandbox judges a link by its target.
std::vector<fs::path> link_targets(const std::vector<fs::path>& folders);

/// Changes when the file is replaced.
std::string file_identity(const fs::path& path);

/// Loads one of the libraries that come with the runners before all others.
void preload(Command& command, const Resources& resources, const std::string& name);

/// For an artifact that is an executable, with the arguments of `command`. It is executed from
/// memory, by the children of a fork server.
LaunchPlan launch_executable(Command command, const Resources& resources,
                             const RunnerSettings& settings, const Target& target);

}  // namespace grader
