// How a submission's files are given to a definition's commands. A project reader knows the
// manifest and the layout of one language's build tool, and starts no process.
#pragma once

#include "submission/source_set.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// What one compile is told.
struct CompileUnit {
    /// The values of {main} and {settings}.
    std::string main;
    Words settings = {};
    /// Of the placeholders, only {folder} counts here.
    std::map<std::string, std::string> environment = {};
    /// Values of {sources}, which are tried in turn.
    std::vector<Words> source_lists = {{}};
    /// The name of what it makes, in the folder of {out}, unless that is {out} itself.
    std::string output_name = {};
};

/// One way to build a submission. The first that succeeds counts.
struct BuildRecipe {
    Files files;
    CompileUnit program;
    /// Each comes after those that it uses.
    std::vector<CompileUnit> libraries = {};
    /// Built after the program, in the same way. Each has one list of sources.
    std::vector<CompileUnit> other_programs = {};
    /// Of the program's source lists, the one whose errors are shown.
    size_t blamed_list = 0;
    /// Paths among `files`, and what messages show for them.
    std::vector<std::pair<std::string, std::string>> shown_paths = {};
    /// Follows its errors.
    std::string remark = {};
    /// It is only worth trying after an error with one of these, and its errors replace those.
    Words mends_errors = {};
};

struct ProjectContext {
    /// As its author named it.
    fs::path entry;
    /// Of the toolchain: "1.22.1".
    std::string version = {};
    bool is_function = false;
    /// The suite's.
    Words flags = {};
    /// Empty if the toolchain prepares nothing.
    fs::path prepared = {};
    bool implicit_imports = false;
    /// The suite's.
    std::vector<fs::path> libraries = {};

    bool has_version(const std::string& least) const;
};

/// The folder of {out}.
constexpr const char* output_folder = "grader-out";

/// Takes the files as they are, and tries the widenings of `sources` in turn. `entry` is the name
/// under which its entry lies among `files`.
BuildRecipe plain_recipe(Files files, const std::string& entry, const SourceSet& sources,
                         bool tries_folder_first);

/// One that is too long, or that would also have to be a folder.
std::optional<std::string> unwritable_path(const Files& files);

/// Ends with one that needs no manifest, so that a faulty manifest does no harm to a program that
/// builds without it.
std::vector<BuildRecipe> recipes_for(const std::string& kind, BuildRecipe plain,
                                     const ProjectContext& context);

}  // namespace grader
