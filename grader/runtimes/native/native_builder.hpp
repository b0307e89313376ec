#pragma once

#include "runtimes/native/native_compiler.hpp"
#include "runtimes/native/native_files.hpp"
#include "runtimes/native/native_flags.hpp"

namespace grader {

/// What C and C++ share. A whole program becomes an executable, and a function a plugin. For that,
/// a shim that includes no library header is appended to the file, so that nothing stands in front
/// of the user's code, and no name of theirs can break what follows.
class NativeBuilder : public Builder {
public:
    Compiled build(const SourceSet& sources, const Target& target) override;
    OtherSteps follow_commands() override { return compiler_.facts().other_steps; }
    std::string version() override { return compiler_.facts().version; }
    std::optional<std::string> why_unparsable(const ProvidedFile& file) const override;
    std::string locate(const std::string& artifact, const std::string& file_name,
                       const std::vector<int64_t>& offsets) override;

    /// Like `locate`, for the files whose paths hold `compiled`. That and all before it is shown as
    /// `shown`.
    std::string locate_in(const std::string& artifact, const std::vector<int64_t>& offsets,
                          const std::string& compiled, const std::string& shown);

    NativeCompiler& compiler() { return compiler_; }
    /// Changes whenever what is made of the same files might.
    std::string identity_for(const Target& target);
    RunNeeds needs_of(const SourceSet& sources, const Target& target);

    /// A command is the first of these and then the second. Both add what they need to `readable`.
    Words own_command(const Target& target, std::vector<fs::path>& readable);
    Words suite_flags(const Target& target, std::vector<fs::path>& readable);

    /// C++20 rejects some C++17, such as `cin >> text + 1`. Where nobody chose the standard, either
    /// will do.
    bool may_use_older_standard(const Target& target) const;

    /// Makes a whole program of `text` and of the linker's `inputs`, which may name `files`.
    Compiled link_program(const std::string& text, const Files& files, const Words& inputs,
                          const Target& target);

protected:
    struct Dialect {
        std::string language;
        /// Of the copy that is compiled, and of the files that go with it.
        std::string source_name;
        Words shim_names;
        std::string imports_name;
        std::string (*define_nodes)(const std::vector<NodeClass>&);
    };

    /// One file on its way to an artifact.
    struct Job {
        const std::string& text;
        const Target& target;
        TempDir scratch = {};
        /// It starts with the compiler, or its launcher.
        Words flags = {};
        std::vector<fs::path> readable = {};
        std::optional<fs::path> precompiled_header = {};
        /// Of the submission's other sources, to be linked with it.
        Words objects = {};
        /// A link failed for want of something that another source may define.
        bool lacks_symbol = false;
        /// The node classes that stand in front of the file, and whether the compiler chose them.
        std::vector<NodeClass> supplied_nodes = {};
        bool has_asked_about_nodes = false;
        bool may_be_static = true;
    };

    NativeBuilder(const Context& context, Dialect dialect);

    /// Adds the flags for precompiled headers and implicit imports.
    virtual void add_headers(Job& job) = 0;

    /// In its errors, the user's file has the dialect's `source_name`.
    virtual Compiled build_plugin(Job& job) = 0;

    /// Compiles the user's file with nothing appended.
    ToolRun compile_alone(Job& job, const std::vector<std::string>& flags);

    /// Links a plugin from the user's file, `before`, the shim, and `after`.
    ToolRun compile_with_shim(Job& job, const std::string& before, const std::string& after,
                              const Words& flags);

    /// The plugin if `run` made one, and otherwise its first errors.
    static Compiled result_of(const Job& job, const ToolRun& run);
    static bool blames_shim(const ToolRun& run);
    static Compiled no_such_function(const Target& target, Words found, const std::string& advice);

    bool is_clang() { return compiler_.facts().is_clang; }

    /// The definition's command, with the flags that all code gets. Adds what it needs to
    /// `readable`.
    Words code_command(std::vector<fs::path>& readable);

    /// The year of the last that the definition or the suite chooses.
    int standard_of(const Target& target) {
        return standard_in(target.flags, compiler_.facts().standard);
    }

private:
    Dialect dialect_;
    NativeCompiler compiler_;
    Lazy<std::string> shim_;

    std::mutex places_mutex_;
    /// By the digest of the artifact with the name to show, and the offsets.
    std::map<std::pair<std::string, std::vector<int64_t>>, std::string> places_;

    bool has_crashed(const ToolRun& run);
    Words stated_flags(const Target& target);
    ToolRun run_compiler(Job& job, Words arguments, bool links);
    Compiled build_anew(const SourceSet& sources, const Target& target,
                        const std::string& shown_name);
    Compiled build_in_any_standard(const SourceSet& sources, const Target& target,
                                   const std::string& shown_name);
    Compiled build_entry(Job& job);
    void supply_nodes(Job& job, std::vector<NodeClass> nodes) const;
    bool corrects_supplied_nodes(Job& job);
    Compiled build_program(Job& job);
    Compiled build_with_others(Job& job, const SourceSet& sources);
};

}  // namespace grader
