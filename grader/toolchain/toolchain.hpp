#pragma once

#include "toolchain/builder.hpp"
#include "toolchain/runtime.hpp"

namespace grader {

/// A definition at work: its tools, and the builder and the runtime that it names. Where those
/// cannot obey a user's commands, whole programs get the commands as they are written. Safe to
/// share between threads. `spec` and `resources` must outlive it.
class Toolchain {
public:
    /// Where `rules` have a `run`, their commands take the place of the definition's. Where
    /// they have tests, their framework's builder and runtime do.
    Toolchain(const LanguageSpec& spec, const Resources& resources, const ProjectRules& rules = {});

    const LanguageSpec& spec() const { return context_.spec; }
    const Resources& resources() const { return context_.resources; }

    /// Those that the definition names. They know the language, whatever does the work.
    Builder& builder() const { return *named_.builder; }
    Runtime& runtime() const { return *named_.runtime; }

    /// Throws MissingToolchain.
    std::string version() { return in_force().builder->version(); }

    Compiled build(const SourceSet& sources, const Target& target);
    LaunchPlan plan(const Launch& launch) { return in_force().runtime->plan(launch); }
    bool can_share_process();

    /// Whether the definition's own `run` is executed word for word.
    bool runs_as_written();

private:
    struct Parts {
        std::unique_ptr<Builder> builder;
        std::unique_ptr<Runtime> runtime;
    };

    /// How the named parts take to the commands.
    struct Fit {
        OtherSteps other_steps = {};
        /// Empty if they obey them.
        std::string misfit = {};
    };

    Lazy<InstalledTools> tools_{[this] { return InstalledTools::find(spec()); }};
    Libraries libraries_;
    Part::Context context_;
    bool follows_suite_;
    bool is_framework_;
    Parts named_;
    Parts as_written_;
    Lazy<Fit> fit_{[this] { return find_fit(); }};

    Parts parts_named(const std::string& builder, const std::string& runtime) const;
    Parts parts_of_framework(const std::string& name) const;
    Fit find_fit() const;
    const Parts& in_force();
    /// The files that the commands made or changed.
    Compiled run_steps(const std::vector<Words>& steps, const SourceSet& sources,
                       const Target& target) const;
};

}  // namespace grader
