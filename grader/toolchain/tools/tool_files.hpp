// Programs on this machine: where they are, what they say, and which files they need.
#pragma once

#include "os/error.hpp"
#include "os/subprocess.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// A tool is absent, broken or too old. The message says how to install it.
class MissingToolchain : public JudgeError {
public:
    using JudgeError::JudgeError;
};

constexpr std::chrono::seconds time_to_answer{60};

/// These three throw MissingToolchain, with `advice` on how to get it.
fs::path require_tool(const std::string& name, const std::string& advice);

/// Runs a tool unconfined, to ask about itself.
TrustedRun ask_tool(const Words& arguments, const std::string& advice);

/// `version` is a name and then a number.
void require_version(const std::string& version, const std::string& least,
                     const std::string& advice);

/// Throws MissingToolchain if `command` is a launcher that could not start its program.
void require_launched(const Words& command, const TrustedRun& run);

/// Why a tool gave no answer, in its own words if it has any.
std::string complaint_of(const TrustedRun& run);

/// What the pattern's group takes. Empty if it does not match.
std::string first_match(const std::string& text, const std::string& pattern);

/// The value of a line KEY="VALUE". Empty if there is none.
std::string setting_in(const fs::path& file, const std::string& key);

/// The file itself, or all those below the folder.
std::vector<fs::path> files_at(const fs::path& path);

/// Those that a linker or the loader takes from `folder`, which may hold answers too.
std::vector<fs::path> libraries_in(const fs::path& folder);

/// Where a program keeps its own files: all of a prefix of its own, and under the system's prefixes
/// the folders that bear its name.
std::vector<fs::path> folders_of(const fs::path& program);

/// The words of a script's first line. A solution may execute nothing, so `env` is done for it.
Words interpreter_of(const fs::path& program);

/// The library folders of a tool that is installed under a prefix of its own. None for the
/// system's prefixes, which hold much else.
std::vector<fs::path> private_libraries(const fs::path& program);

/// What links below `folders` lead to, where that lies outside all of them. Distributions link
/// headers and settings from elsewhere, and the sandbox judges a link by its target.
std::vector<fs::path> link_targets(const std::vector<fs::path>& folders);

/// Changes when the file is replaced.
std::string file_identity(const fs::path& path);

}  // namespace grader
