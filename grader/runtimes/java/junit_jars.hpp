// Where JUnit and the libraries that go with it are: among the suite's libraries, or else Debian's.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/spec.hpp"

namespace grader {

struct JunitJars {
    /// A JVM loads these once. The suite's other libraries are loaded anew for each test.
    std::vector<fs::path> jars = {};
    /// The files in shipped/junit that suit them.
    Words adapters = {};
    /// The jars that hold JUnit itself, whose names tell its version.
    Words names = {};
    /// By a pattern for the names in a library that is absent: what to say to one who imports them.
    std::map<std::string, std::string> missing = {};
};

/// Throws MissingToolchain if there is no JUnit, or only a part of one.
JunitJars find_junit_jars(const Libraries& libraries);

}  // namespace grader
