// Built-in code that does the work of a definition's commands more quickly, and calls functions.
// Each takes its tools and their flags from the commands, so that a user's changes to those are
// obeyed.
#pragma once

#include "toolchain/placeholders.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// Those that a definition may name.
Words fast_path_names();

/// Null if the definition names none, or has commands that its fast path could not follow.
std::unique_ptr<Language> make_fast_path(const LanguageSpec& spec, const Resources& resources);

/// What the fast paths share: their definition, and what it states outright.
class FastPath : public Language {
public:
    FastPath(const LanguageSpec& spec, const Resources& resources)
        : spec_(spec), resources_(resources) {}

protected:
    const LanguageSpec& spec() const { return spec_; }
    const Commands& commands() const { return spec_.toolchains[0].program; }
    const Resources& resources() const { return resources_; }
    void require_least_version(const std::string& version) const;

    /// The folders that the definition opens by name.
    std::vector<fs::path> stated_folders() const;

    /// Adds those folders, and the definition's variables.
    void add_stated(Command& command) const;

private:
    const LanguageSpec& spec_;
    const Resources& resources_;
};

std::unique_ptr<Language> make_plugin_path(const LanguageSpec& spec, const Resources& resources);
std::unique_ptr<Language> make_cpp_path(const LanguageSpec& spec, const Resources& resources);
std::unique_ptr<Language> make_c_path(const LanguageSpec& spec, const Resources& resources);
std::unique_ptr<Language> make_jvm_path(const LanguageSpec& spec, const Resources& resources);
std::unique_ptr<Language> make_python_path(const LanguageSpec& spec, const Resources& resources);
std::unique_ptr<Language> make_node_path(const LanguageSpec& spec, const Resources& resources);

/// The runner for plugins, which C and C++ functions are compiled into.
Command plugin_runner(const Resources& resources);

}  // namespace grader
