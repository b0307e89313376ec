#include "judge/case_file_guard.hpp"

#include <sys/stat.h>

#include "os/error.hpp"

namespace grader {
namespace {

/// Changes with any write to one of its files, even one that is undone. 0 if it has none.
size_t version_of_files(const Case& test) {
    std::vector<int64_t> figures;
    for (const fs::path* file : test.files()) {
        struct stat info {};
        figures.insert(figures.end(),
                       {::stat(file->c_str(), &info), static_cast<int64_t>(info.st_ino),
                        info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec});
    }
    const std::string_view bytes(reinterpret_cast<const char*>(figures.data()),
                                 figures.size() * sizeof(int64_t));
    return bytes.empty() ? 0 : std::hash<std::string_view>()(bytes);
}

}  // namespace

std::optional<std::string> CaseFileGuard::run(size_t index, const std::string& digest,
                                              const std::function<void()>& judge) {
    const Case& test = suite_.cases[index];
    const auto changed = [&] {
        return "the files of case " + test.name + " changed during the run; judge it again";
    };
    const size_t version = version_of_files(test);
    try {
        if (version != matching_versions_[index] && test.digest() != digest) return changed();
    } catch (const JudgeError& error) {
        return error.what();
    }
    judge();
    if (version_of_files(test) != version) return changed();
    matching_versions_[index] = version;
    return std::nullopt;
}

}  // namespace grader
