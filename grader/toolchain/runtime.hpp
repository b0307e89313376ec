#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/part.hpp"

namespace grader {

class Toolchain;

/// A built solution that is about to run.
struct Launch {
    const Compiled& compiled;
    const Target& target;
    const RunnerSettings& settings;
    /// Holds its files, read-only. Empty for a single file that its runner takes from memory.
    fs::path folder;
    /// Within the folder.
    fs::path entry;
};

/// Says how to start what a Builder has made.
class Runtime : public Part {
public:
    using Base = Runtime;
    using Part::Part;

    /// Without the arguments that name the function and its types.
    virtual LaunchPlan plan(const Launch& launch) = 0;

    /// Throws UnfitCommand if it cannot obey the definition's run command.
    virtual void follow_command() { tools().run_tool(); }

    virtual bool can_share_process() const { return false; }

    /// Throws JudgeError for a fault in a suite's provided code that every solution would meet as
    /// it runs. `toolchain` runs that suite's solutions.
    virtual void require_sound(const ProjectRules& /*rules*/, Toolchain& /*toolchain*/) {}

protected:
    /// The values of a run command's placeholders.
    std::map<std::string, Words> placeholders_of(const Launch& launch) const;

    /// For an artifact that is an executable, with the arguments of `command`. It is executed from
    /// memory, by the children of a fork server.
    LaunchPlan launch_executable(Command command, const Launch& launch) const;
};

/// A Registered<RuntimeKind> lets definitions name a runtime.
struct RuntimeKind {
    std::string_view name;
    /// See BuilderKind::makes.
    std::string_view takes;
    std::unique_ptr<Runtime> (*make)(const Part::Context&);
};

}  // namespace grader
