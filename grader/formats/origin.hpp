#pragma once

#include <map>
#include <optional>

#include "os/file.hpp"

namespace grader {

/// The user's own files of one case, which may hold mended or generated copies of them. They need
/// not exist, and a path is empty where the format names none.
struct CaseOrigin {
    fs::path input = {};
    fs::path answer = {};
};

/// Where a suite was read from.
struct Origin {
    /// In a JSON suite, one for each of its `limits`.
    std::vector<fs::path> settings_files = {};
    /// Where it is a folder of files.
    std::optional<fs::path> folder = {};
    /// No link in it may lead out of this folder.
    std::optional<fs::path> link_root = {};
    /// By name. Empty where the files of settings hold the cases.
    std::map<std::string, CaseOrigin> cases = {};
    std::vector<fs::path> other_files = {};
    /// The reader changed the text of its programs, so that their files cannot stand for them.
    bool has_edited_programs = false;
};

}  // namespace grader
