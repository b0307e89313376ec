// Flags for javac, kotlinc and java, as the warm compilers and their runner obey them.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/spec.hpp"

namespace grader {

struct JvmFlags {
    /// Without the class path, and those for the compiler's own JVM.
    Words others = {};
    Words compilers_jvm = {};
    Words class_path = {};
    /// What the classes need of the JVM that runs them.
    Words runtime = {};
};

JvmFlags split_jvm_flags(const Words& flags);

/// Names a flag that the warm compiler cannot obey.
std::optional<std::string> why_not_obeyed(const Words& flags);

/// The same for a suite's flags, whose jars must be on this machine or among the `provided` files.
std::optional<std::string> why_jvm_flags_refused(const Words& flags, const Files& provided);

/// The other entries of a class path such as {out}:lib.jar.
Words class_path_beside_output(const Words& command);

/// `class_path`, and then the provided jars that it does not take in.
Words provided_class_path(Words class_path, const std::set<std::string>& provided);

/// A suite's jars, and its folders of classes, each followed by the jars that lie in it.
std::vector<fs::path> library_class_path(const Libraries& libraries);

/// The jars and class files that one entry takes in. Its folder may hold answers too.
std::vector<fs::path> code_on_class_path(const fs::path& entry);

/// The jars and class files of a class path, below `library_folder`. A relative entry is looked
/// for among `own` files.
Files class_path_files(const Words& class_path, const Files& own);

/// The class path that names those files once they are written in `folder`.
Words written_class_path(const fs::path& folder);

}  // namespace grader
