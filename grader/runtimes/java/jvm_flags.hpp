// A suite's flags for javac and kotlinc, as the warm compilers and their runner obey them.
#pragma once

#include "toolchain/source.hpp"

namespace grader {

/// Where the class path's files lie, beside a solution and in a compiler's folder.
constexpr const char* class_path_folder = "grader-class-path";

struct JvmFlags {
    /// Without the class path.
    Words compiler = {};
    Words class_path = {};
    /// What the classes need of the JVM that runs them.
    Words runtime = {};
};

JvmFlags split_jvm_flags(const Words& flags);

/// Throws InputError for a flag that the warm compiler cannot obey, and for a jar that is neither
/// on this machine nor among the `provided` files.
void check_jvm_flags(const std::string& language, const Words& flags, const Files& provided);

/// The jars and class files of a class path, below `class_path_folder`. A relative entry is looked
/// for among `own` files.
Files class_path_files(const Words& class_path, const Files& own);

/// The class path that names those files once they are written in `folder`.
std::string written_class_path(const fs::path& folder);

}  // namespace grader
