#pragma once

#include <spawn.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "os/file.hpp"

namespace grader {

/// The first executable of that name on PATH.
std::optional<fs::path> find_on_path(const std::string& name);

/// Pointers into `strings`, ended by a null one, as exec takes them.
std::vector<char*> to_c_array(std::vector<std::string>& strings);

/// Starts a program in a session of its own with default signals, and destroys `actions`. Returns
/// 0 or an errno.
int spawn_detached(pid_t& pid, std::vector<std::string>& arguments, char* const* environment,
                   posix_spawn_file_actions_t& actions);

struct TrustedRun {
    std::string out;
    std::string err;
    /// Empty if it exited with 0. Otherwise how it failed: "exited with code 3".
    std::string failure;
};

/// Runs one of the user's own programs, unconfined and with no shell. `environment`, if given,
/// replaces ours. Whatever it started is ended with it.
TrustedRun run_trusted(std::vector<std::string> arguments, std::chrono::seconds timeout,
                       std::optional<std::vector<std::string>> environment = {});

}  // namespace grader
