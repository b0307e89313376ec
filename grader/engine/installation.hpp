#pragma once

#include <map>
#include <string>

#include "os/file.hpp"

namespace grader {

const char* grader_version();

/// The files that come with grader. The build folder has the shape of an installed tree.
struct Installation {
    fs::path prefix;

    fs::path runtime_folder() const { return prefix / "libexec/grader"; }
    fs::path include_folder() const { return prefix / "include"; }
    fs::path data_folder() const { return prefix / "share/grader"; }
    fs::path languages_folder() const { return runtime_folder() / "languages"; }

    /// Of this program together with the files that it judges with. It is the same wherever the
    /// tree is put.
    std::string build_digest() const;
    /// The plugins for one problem, by name.
    std::map<std::string, fs::path> bundled_solvers(std::string_view problem) const;
};

/// The one whose bin/ holds this program, so that the tree can be moved.
const Installation& own_installation();

}  // namespace grader
