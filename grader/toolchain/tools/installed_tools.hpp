#pragma once

#include "launch/plan.hpp"
#include "toolchain/definitions/placeholders.hpp"
#include "toolchain/tools/own_words.hpp"
#include "toolchain/tools/tool_files.hpp"

namespace grader {

/// What a command really starts. A solution may start no program, so a launcher or a shim cannot
/// run with it. It runs once, outside, and the tool behind it says what it was given.
struct Tool {
    fs::path program;
    /// Its name and number. Empty if it was not asked.
    std::string version = {};
    /// They may hold placeholders.
    Words options = {};
    /// Those that a launcher has set.
    std::map<std::string, std::string> environment = {};
    std::vector<fs::path> readable = {};
    /// Whatever else it said.
    std::map<std::string, std::string> facts = {};
};

/// A definition's tools, as they are installed on this machine. Nothing else looks for one.
class InstalledTools {
public:
    /// The first of its toolchains that is there. Throws MissingToolchain.
    static InstalledTools find(const LanguageSpec& language);

    const ToolchainSpec& spec() const { return *spec_; }

    /// "go 1.22.1". Without a number, its id and the path of its first program.
    const std::string& version() const { return version_; }
    bool knows_version() const { return knows_version_; }

    /// Changes whenever what the tools make might.
    const std::string& identity() const { return identity_; }

    /// Both throw UnfitCommand unless the command starts the tool that the definition asks for.
    const Tool& compile_tool() const { return fitting(compiler_); }
    const Tool& run_tool() const { return fitting(runner_); }

    /// The absolute path of a command's first word. Throws MissingToolchain.
    fs::path program_of(const std::string& word) const;

    /// Fills in what the definition locates, and from `more` the rest.
    Words fill_in(const Words& words, const std::map<std::string, Words>& more = {}) const;

    /// With the absolute path of its program, the folders that this needs, and `environment`.
    Command command(const Words& words, const std::map<std::string, std::string>& environment,
                    const std::map<std::string, Words>& more) const;

    /// The same for `tool`, whose own options follow `defaults`.
    Command command_for(const Tool& tool, const Words& defaults,
                        const std::map<std::string, Words>& more) const;

    /// Lets a command call these tools by name, and gives the folders that it needs on PATH.
    Words open_programs_to(Command& command) const;

    /// The same for a suite's own `build`, which also gets their variables.
    Words offer_to(Command& build, uint64_t memory_bytes) const;

    /// Applies what the definition says of its runtime's memory.
    void allow_for_runtime(LaunchPlan& plan) const;

private:
    struct Asked {
        /// If the command does not fit, the one of that name on PATH.
        Tool tool = {};
        std::exception_ptr misfit = {};
    };

    const ToolchainSpec* spec_;
    std::string advice_;
    Asked compiler_;
    Asked runner_;
    /// The real programs of the tools that were asked, by their usual names.
    std::map<std::string, fs::path> asked_;
    std::map<std::string, std::string> located_;
    std::string version_;
    bool knows_version_ = false;
    std::string identity_;
    std::vector<fs::path> readable_;
    Words programs_;

    InstalledTools(const LanguageSpec& language, const ToolchainSpec& spec);
    const Tool& fitting(const Asked& asked) const;
    Asked find_tool(const ToolQuestion& question, const Words& command, bool must_end_in_file);
    Tool tool_behind(const ToolQuestion& question, const Words& words);
    std::string locate(const std::string& name);
    std::string latest_match(const std::string& pattern);
    Words with_locations(const Words& words);
    std::string find_version(const std::string& id);
    void add_variables(Command& command, const std::map<std::string, std::string>& environment,
                       const std::map<std::string, Words>& more) const;
};

/// Runs `command` and then `question`, unconfined. The answer is a line with the real program, one
/// with its name and version, and then NAME=VALUE, each ended by a zero byte: an `argument` for
/// each that it got, a `variable` for each that it has, each `readable` path, and any other facts.
/// Throws UnfitCommand for no such answer, and MissingToolchain if a launcher finds no program.
Tool ask_about_itself(const Words& command, const Words& question);

}  // namespace grader
