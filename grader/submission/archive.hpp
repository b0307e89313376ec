#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "os/file.hpp"

namespace grader {

/// What may still be unpacked. Several archives can share one.
struct ArchiveAllowance {
    uint64_t entry_bytes = 0;
    uint64_t total_bytes = 0;
    uint64_t entries = 0;
    uint64_t used_bytes = 0;
    uint64_t used_entries = 0;
};

/// For a suite, and for what a user hands to grader as one download.
constexpr ArchiveAllowance suite_allowance{1024 * mebibyte, 4096 * mebibyte, 200'000};
constexpr ArchiveAllowance download_allowance{64 * mebibyte, 4096 * mebibyte, 200'000};
/// For all the archives that one student hands in.
constexpr ArchiveAllowance student_allowance{64 * mebibyte, 256 * mebibyte, 10'000};

/// An entry that was left out.
struct ArchiveFault {
    /// As the archive spells it.
    std::string entry;
    std::string why;
    bool is_too_large = false;

    std::string text() const;
};

/// By its name: a zip or a tar archive, or one of a kind that `unpack_archive` refuses.
bool is_archive(const fs::path& path);
/// The file's name without the archive's extensions.
std::string archive_stem(const fs::path& path);

/// Fills `folder`, and writes nothing outside it, whatever the entries say. Version control's and
/// package managers' folders are left out. Throws InputError, which does not name the archive, if
/// it cannot be read or passes the allowance.
std::vector<ArchiveFault> unpack_archive(const fs::path& archive, const fs::path& folder,
                                         ArchiveAllowance& allowance);

/// For an archive in which every entry matters. Throws InputError that names it.
void unpack_whole_archive(const fs::path& archive, const fs::path& folder,
                          ArchiveAllowance allowance);

}  // namespace grader
