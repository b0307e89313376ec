#pragma once

#include <linux/filter.h>

#include <compare>
#include <cstdint>
#include <vector>

#include "sandbox/inside/plan.hpp"
#include "sandbox/profile.hpp"

namespace grader {

struct FilterOptions {
    Children children = Children::none;
    /// With none, the filter itself refuses to open files for writing.
    FileGuard guard = FileGuard::landlock;
    /// With none, nothing can be executed.
    uint64_t exec_key = 0;
    /// A compiler or a checker, which has a folder to write in.
    bool has_scratch = false;
    /// The warden takes calls by user notification.
    bool listens = false;
    /// The broker leads some paths into a temporary folder.
    bool redirects = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that it compares with.
    auto operator<=>(const FilterOptions&) const = default;
};

/// The seccomp allowlist. An unlisted call fails with ENOSYS, so that C libraries fall back.
std::vector<sock_filter> build_syscall_filter(const FilterOptions& options);

}  // namespace grader
