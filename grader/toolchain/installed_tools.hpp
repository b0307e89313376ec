#pragma once

#include "launch/plan.hpp"
#include "toolchain/placeholders.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// A definition's tools, as they are installed on this machine.
class InstalledTools {
public:
    /// The first of its toolchains that is there. Throws MissingToolchain.
    static InstalledTools find(const LanguageSpec& language);

    const ToolchainSpec& spec() const { return *spec_; }

    /// "go 1.22.1".
    const std::string& version() const { return version_; }

    /// Changes whenever what the tools make might.
    const std::string& identity() const { return identity_; }

    /// Fills in what the definition locates, and from `more` the rest.
    Words fill_in(const Words& words, const std::map<std::string, Words>& more = {}) const;

    /// With the absolute path of its program, the folders that this needs, and `environment`.
    Command command(const Words& words, const std::map<std::string, std::string>& environment,
                    const std::map<std::string, Words>& more) const;

    /// Lets a suite's own `build` call these tools, and gives the folders that it needs on PATH.
    Words offer_to(Command& build, uint64_t memory_bytes) const;

    /// Applies what the definition says of its runtime's memory.
    void allow_for_runtime(LaunchPlan& plan) const;

private:
    const ToolchainSpec* spec_;
    std::string advice_;
    std::map<std::string, std::string> located_;
    std::string version_;
    std::string identity_;
    std::vector<fs::path> readable_;
    Words programs_;

    InstalledTools(const LanguageSpec& language, const ToolchainSpec& spec);
    std::string locate(const std::string& name);
    fs::path program_of(const std::string& word) const;
};

}  // namespace grader
