#pragma once

#include "toolchain/runtime.hpp"

namespace grader {

/// Runs JavaScript, whether its author or a compiler wrote it.
class NodeRuntime : public Runtime {
public:
    using Runtime::Runtime;

    bool can_share_process() const override { return true; }

    LaunchPlan plan(const Launch& launch) override;

protected:
    struct Script {
        /// Within `scripts_folder`.
        std::string name;
        /// Node's.
        Words options = {};
        /// Holds more packages, which come after the suite's.
        fs::path packages = {};
        /// The heap that it needs for itself.
        uint64_t heap_bytes = 8 * mebibyte;
    };

    fs::path scripts_folder() const { return resources().runtime_folder / "javascript"; }

    LaunchPlan plan_for(const Launch& launch, const Script& script) const;
};

}  // namespace grader
