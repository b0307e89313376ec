#pragma once

#include "model/suite.hpp"
#include "os/temp_dir.hpp"
#include "sandbox/watch.hpp"

namespace grader {

/// The folder that a whole program starts in. It is private to one worker, and made anew for each
/// run.
class WorkingFolder {
public:
    const fs::path& path() const { return bound_.folder; }

    /// Leaves the solution's own files and the case's, and nothing else. Gives what the folder may
    /// then grow to, if it is writable.
    const FolderBound& lay_out(const Files& own, const CaseTerms& terms, const ProgramTask& task,
                               const ByteSource& input, uint64_t disk_bytes);

    /// Nothing unless the program left a regular file of that name.
    std::optional<ByteSource> open(const std::string& name) const;
    /// A few of the names in it, for a message.
    std::string listing() const;
    /// Of the files that the program made or changed, where it started with those given.
    uint64_t written_bytes(const Files& own, const CaseFiles& of_case) const;

private:
    TempDir folder_;
    FolderBound bound_{fs::canonical(folder_.path()), {}};
};

}  // namespace grader
