#pragma once

#include "toolchain/projects/recipe.hpp"

namespace grader {

/// The compiled crates in a suite's `libraries`, which are folders like Cargo's
/// target/release/deps.
class LibraryCrates {
public:
    /// Throws JudgeError for a crate that is named without its folder.
    explicit LibraryCrates(const std::vector<fs::path>& libraries);

    bool has(const std::string& name) const { return files_.contains(name); }

    /// Lets it use each by name, unless it has another crate of that name.
    void offer_to(CompileUnit& unit) const;

private:
    Words folders_;
    std::multimap<std::string, std::string> files_;
};

/// Whether its settings give it a crate of this name.
bool has_extern_crate(const CompileUnit& unit, const std::string& name);

}  // namespace grader
