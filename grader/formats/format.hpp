#pragma once

#include "formats/loader.hpp"

namespace grader {

/// How sure a format is that a path is its own. The surest reads it, whatever the order of the
/// rows.
enum class Claim {
    none,
    /// Only if no other format wants it.
    possible,
    /// It holds files of the format's kind, which other tools write too.
    likely,
    /// It holds the format's cases.
    evident,
    /// It holds the format's own file of settings.
    declared,
};

struct SuiteFormat {
    /// For messages: "an ICPC package".
    const char* name;
    Claim (*claims)(const fs::path& path, bool is_folder);
    /// Throws InputError that lists every fault, and all that would change a verdict and is not
    /// supported. The origin lists all that was read. Each case has a
    /// name of its own, an entry in `groups` and in `limits`, and for a whole program its `terms`.
    LoadedProblem (*load)(const fs::path& path, const LoadOptions& options);
    /// The file that marks its folders, in lower case. No other format reads the cases around one.
    std::string_view settings_file = {};
};

/// Whether it is some format's `settings_file`.
bool is_settings_file(std::string_view name);

/// Throws JudgeError if `format` left out of `problem` something that `load` must give it.
void require_complete(const LoadedProblem& problem, const SuiteFormat& format);

/// For a format whose folders hold a file of that name. An ICPC package may keep the file of the
/// format that it was converted from.
inline Claim claim_by_settings_file(const fs::path& path, bool is_folder, std::string_view name) {
    std::error_code absent;
    const bool has_it = is_folder ? fs::exists(fs::symlink_status(path / name, absent)) &&
                                        !fs::exists(path / "problem.yaml", absent)
                                  : path.filename() == name;
    return has_it ? Claim::declared : Claim::none;
}

/// Each has a file in this folder, and a row in formats/loader.cpp.
extern const SuiteFormat icpc_package_format;
extern const SuiteFormat polygon_package_format;
extern const SuiteFormat dmoj_problem_format;
extern const SuiteFormat json_files_format;
extern const SuiteFormat pair_folder_format;

}  // namespace grader
