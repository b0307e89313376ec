#include "judge/working_folder.hpp"

#include <algorithm>

#include "check/helper.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "toolchain/source.hpp"

namespace grader {

const FolderBound& WorkingFolder::lay_out(const Files& own, const CaseTerms& terms,
                                          const ProgramTask& task, const ByteSource& input,
                                          uint64_t disk_bytes) {
    folder_.clear();
    write_files(path(), own);
    // A file that came with the solution must not pass for one that it wrote.
    std::error_code absent;
    for (const auto& expected : terms.expected_files) fs::remove(path() / expected.first, absent);
    if (!task.output_file.empty()) fs::remove(path() / task.output_file, absent);
    write_case_files(path(), terms.files);
    if (!task.input_file.empty()) input.copy_to(path() / task.input_file);
    if (!task.is_writable) return bound_;
    const FolderSize given = measure_folder(path(), UINT64_MAX);
    bound_.most = {given.bytes + disk_bytes, given.entries + max_made_files};
    return bound_;
}

std::optional<ByteSource> WorkingFolder::open(const std::string& name) const {
    // A solution can make no link. This holds even where the sandbox lacks a layer.
    const fs::path file = path() / name;
    std::error_code absent;
    if (fs::canonical(file, absent) != file || !fs::is_regular_file(file, absent))
        return std::nullopt;
    fs::permissions(file, fs::perms::owner_read, fs::perm_options::add);
    return ByteSource::open(file);
}

std::string WorkingFolder::listing() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : try_list_folder(path()))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names.empty() ? "nothing" : shortened(join(names, ", "));
}

}  // namespace grader
