#pragma once

#include "toolchain/compiler.hpp"
#include "toolchain/installed_tools.hpp"
#include "toolchain/projects/recipe.hpp"

namespace grader {

/// Where {out} lies, within the folder of a build and of a run.
constexpr const char* output_path = "grader-out/program";

/// Runs a definition's `prepare` and `compile` commands. Safe to share between threads.
class CommandBuilder {
public:
    CommandBuilder(const Resources& resources, const InstalledTools& tools)
        : resources_(resources), tools_(tools) {}

    /// The files that the commands made, packed as the artifact. Uses the cache.
    Compiled build(const Commands& commands, const Source& source, const Target& target);

    /// Filled on first use. Throws JudgeError.
    const fs::path& prepared_folder() { return prepared_.get()->path(); }

    bool is_preparing() const { return is_preparing_; }

private:
    const Resources& resources_;
    const InstalledTools& tools_;
    std::atomic<bool> is_preparing_ = false;
    Lazy<std::unique_ptr<TempDir>> prepared_{[this] { return prepare(); }};

    std::unique_ptr<TempDir> prepare();
    Compiled build_anew(const Commands& commands, const Source& source, const Files& files,
                        const std::string& entry, const Target& target);
    /// None if a compiler passed a limit.
    std::optional<Compiled> follow(const BuildRecipe& recipe, const Commands& commands,
                                   const Target& target);
    ToolRun compile_unit(const std::vector<Words>& steps, const Commands& commands,
                         const CompileUnit& unit, const Words& sources, const fs::path& folder,
                         const Target& target);
    ToolRun run_steps(const std::vector<Words>& steps, const Commands& commands,
                      std::map<std::string, Words> values, const fs::path& folder,
                      const CompileLimits& limits, const Words& more_variables = {}) const;
};

}  // namespace grader
