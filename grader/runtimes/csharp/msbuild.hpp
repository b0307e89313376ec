// The part of MSBuild's language that the files of ordinary projects use.
#pragma once

#include "toolchain/projects/recipe.hpp"

namespace grader {

/// Names are in lower case, as MSBuild ignores their case.
using MsbuildValues = std::map<std::string, std::string>;

struct MsbuildItem {
    /// As in "compile".
    std::string kind;
    /// Its attributes and its child elements.
    MsbuildValues values;

    std::string value(const std::string& name) const;
};

struct MsbuildProject {
    fs::path path;
    MsbuildValues properties = {};
    std::vector<MsbuildItem> items = {};
    /// It has the SDK's default items. An older project lists every file.
    bool uses_sdk = false;

    std::string property(const std::string& name) const;
    bool is_on(const std::string& name) const;
};

/// In the configuration Release, after the nearest Directory.Build.props. A condition holds only if
/// it is one true comparison. Throws ManifestError.
MsbuildProject evaluate_msbuild(const Files& files, const fs::path& path);

/// The parts between semicolons.
Words msbuild_list(const std::string& text);

}  // namespace grader
