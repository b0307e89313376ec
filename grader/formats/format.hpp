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
    /// Null for one that is known by its `settings_file` alone.
    Claim (*claims)(const fs::path& path, bool is_folder);
    /// Throws InputError that lists every fault, and all that would change a verdict and is not
    /// supported. The origin lists all that was read. Each case has a
    /// name of its own, an entry in `groups` and in `limits`, and a body that fits the task.
    LoadedProblem (*load)(const fs::path& path, const LoadOptions& options);
    /// The file that marks its folders, in lower case. No other format reads the cases around one.
    std::string_view settings_file = {};
};

/// That of the surest format.
Claim claim_on_folder(const fs::path& folder);

/// Whether the folder has a format's own file of settings, as a package does.
inline bool is_problem_folder(const fs::path& folder) {
    return claim_on_folder(folder) == Claim::declared;
}

/// Whether it is some format's `settings_file`.
bool is_settings_file(std::string_view name);

/// Throws JudgeError if `format` left out of `problem` something that `load` must give it.
void require_complete(const LoadedProblem& problem, const SuiteFormat& format);

}  // namespace grader
