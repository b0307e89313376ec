#pragma once

#include "os/file.hpp"

namespace grader {

/// A private folder that is removed with all it holds.
class TempDir {
public:
    /// Under TMPDIR, or /tmp.
    TempDir();
    explicit TempDir(const fs::path& parent);
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    const fs::path& path() const { return path_; }

    /// Removes all that it holds.
    void clear() const;

private:
    fs::path path_;
};

}  // namespace grader
