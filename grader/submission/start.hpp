// The one policy by which a program's language and its first file are chosen.
#pragma once

#include <algorithm>

#include "submission/project_rules.hpp"

namespace grader {

/// Keeps those that fit, or all if none does. Returns whether any fits.
template <class Item, class Test>
bool narrow_to(std::vector<Item>& items, const Test& fits) {
    if (std::ranges::none_of(items, fits)) return false;
    std::erase_if(items, std::not_fn(fits));
    return true;
}

/// Drops tests, examples, declarations, settings and what tools have made, but never all.
void drop_auxiliary_files(std::vector<fs::path>& paths);

/// Which file a program starts from.
struct Start {
    /// Empty if its files are in several, which `candidates` then lists.
    std::string language;
    /// None if the one that it names is absent; several if nothing tells them apart.
    std::vector<fs::path> candidates = {};
    /// Others could have been meant, and no name or setting says so.
    bool is_guess = false;
};

/// `sources` are the program's files in its language. `callee` is the function or class that the
/// suite calls, and is empty for a whole program.
Start choose_entry(const SourceSet& program, const std::vector<fs::path>& sources,
                   const FileType& type, const std::string& callee = {});

/// What is known of a program beside its files.
struct StartHints {
    const ProjectRules& project;
    /// Where a setting states them.
    std::string language = {};
    std::string entry = {};
    /// All the files belong to it, as in a package. A student's folder may hold other work too.
    bool is_one_program = false;
    /// What the problem is called. Such a name settles a doubt.
    std::vector<std::string> names = {};
    /// Those that the suite allows; empty allows all.
    std::vector<std::string> languages = {};
    std::string callee = {};
};

/// `languages` has the language of each source, by its path, and is not empty. `read` gives a
/// source's bytes, and is called only where names do not settle it.
Start choose_start(const std::map<std::string, std::string>& languages,
                   const std::function<std::string(const fs::path&)>& read, const StartHints& hints,
                   const FileTypes& types);

/// Whether the stem of a file is one of those names, in any letter case.
bool bears_name(const fs::path& stem, const std::vector<std::string>& names);

}  // namespace grader
