#pragma once

#include <list>
#include <mutex>

#include "launch/connection.hpp"
#include "launch/stream_files.hpp"

namespace grader {

/// Starts the next solution's runtime while this one runs. A spare has seen no solution and no
/// case, and is handed out once. Safe to share between threads.
class SpareRuntimes {
public:
    struct Spare {
        /// Only for whole programs.
        std::optional<StreamFiles> files;
        /// Null if there was no spare. It is yet to be made ready.
        std::unique_ptr<Connection> connection;
    };

    /// Once a command has been asked for twice, each call also starts the spare for the next.
    /// `sandbox` is always the same, and `plan` has `common_arguments`.
    Spare take(const Sandbox& sandbox, const LaunchPlan& plan);

private:
    struct Entry {
        Command command;
        bool runs_programs = false;
        Spare spare = {};
    };

    std::mutex mutex_;
    /// The last used comes first.
    std::list<Entry> entries_;
};

}  // namespace grader
