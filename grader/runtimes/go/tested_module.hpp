// Makes one module of a student's files and the teacher's tests, whatever the student's go.mod and
// layout are.
#pragma once

#include "toolchain/target.hpp"

namespace grader {

struct TestedModule {
    /// Its go.mod is at the top.
    Files files;
    std::string name;
};

bool is_go_test(const fs::path& file);

/// Throws ManifestError for a fault in the teacher's go.mod.
TestedModule make_tested_module(Files files, const Target& target, const fs::path& go_root,
                                const std::string& go_version);

}  // namespace grader
