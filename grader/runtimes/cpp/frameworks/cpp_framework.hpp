#pragma once

#include "toolchain/builder.hpp"

namespace grader {

/// What differs between the test frameworks of C++.
struct CppFramework {
    /// One of the ways to use it.
    struct Edition {
        /// Tests of this edition reach it, and no header of an edition that is listed earlier.
        std::string header;
        Words libraries;
        std::string how_to_install;
    };

    std::string title;
    /// Its file in inside/adapters.
    std::string adapter;
    std::vector<Edition> editions;
    /// Of its own files and folders, in lower case and with no extension.
    Words own_names;
    /// Its version, given an installed header of an edition. Empty if that is not known.
    std::string (*number)(const fs::path& header);

    // The rest is for a framework whose header holds its implementation.
    /// What the macros that configure it start with.
    std::string settings_prefix = {};
    /// A pattern for the macros that ask for the implementation, which the adapter then holds.
    std::string implementing_macros = {};
    /// What a file that has such a macro also gets by it.
    std::string implied = {};
    /// A file with this macro needs the implementation itself.
    std::string runner_macro = {};
    Words flags = {};

    bool may_come_with_tests() const { return !settings_prefix.empty(); }
    /// Whether it is a file of some copy of the framework.
    bool owns(const fs::path& file) const;
};

std::unique_ptr<Builder> make_cpp_test_builder(const Part::Context& context,
                                               const CppFramework& framework);

}  // namespace grader
