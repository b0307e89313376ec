#pragma once

#include "runtimes/fast_path.hpp"

namespace grader {

/// Runs JavaScript, whether its author or a compiler wrote it.
class NodePath : public FastPath {
public:
    using FastPath::FastPath;

    std::string toolchain() override { return node_.get().version; }
    bool can_share_process(const Target& /*target*/) const override { return true; }

    /// The runner compiles it, once for all cases.
    Compiled compile(const Source& source, const Target& target) override;

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& target,
                           const Placement& placement) override;

protected:
    fs::path runner_folder() const { return resources().runtime_folder / "javascript"; }

    /// `source_maps` holds, for each compiled file, its path and then its map.
    static Compiled to_run(const std::string& entry, Files files, const Array& source_maps,
                           const Source& source, const Target& target);

private:
    Lazy<Toolchain> node_{[this] { return find_node(); }};

    Toolchain find_node() const;
};

/// Null unless the definition compiles with the script that comes with it.
std::unique_ptr<Language> make_typescript_path(const LanguageSpec& spec,
                                               const Resources& resources);

}  // namespace grader
