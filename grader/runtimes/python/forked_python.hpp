#pragma once

#include "toolchain/runtime.hpp"

namespace grader {

/// One interpreter is forked for each solution, and that copy forks a child for each case.
class ForkedPython : public Runtime {
public:
    using Runtime::Runtime;

protected:
    struct Script {
        /// In the runner's folder.
        std::string name;
        /// What it loads before it knows of any solution.
        Words preloaded = {};
        /// Searched after the interpreter's own folders.
        fs::path last_folder = {};
        /// It loads code of the suite's by then, which must not run unconfined.
        bool preloads_library = false;
    };

    fs::path runner_folder() const { return resources().runtime_folder / "python"; }
    LaunchPlan plan_for(const Launch& launch, const Script& script) const;

private:
    Command command_for(const Launch& launch, const Script& script) const;
};

}  // namespace grader
