#include "judge/working_folder.hpp"

#include <unistd.h>

#include <algorithm>

#include "check/helper.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "toolchain/packed_files.hpp"
#include "value/digest.hpp"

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
    // A solution can make no symbolic link. This holds even where the sandbox lacks a layer.
    const fs::path file = path() / name;
    if (real_path_or_empty(file) != file || !is_existing_file(file)) return std::nullopt;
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

uint64_t WorkingFolder::written_bytes(const Files& own, const CaseFiles& of_case) const {
    uint64_t bytes = measure_folder(path(), UINT64_MAX).bytes;
    // By their contents, since a file's times are too coarse to show a quick change.
    const auto discount_if_unchanged = [&](const std::string& name, const ByteSource& given) {
        const fs::path file = path() / name;
        if (fs::is_regular_file(link_status_of(file)) && ::access(file.c_str(), R_OK) == 0 &&
            fs::file_size(file) == given.size() &&
            digest_of(ByteSource::open(file)) == digest_of(given))
            bytes -= std::min(bytes, given.size());
    };
    for (const auto& [name, content] : of_case) discount_if_unchanged(name, bytes_of(content));
    for (const auto& [name, content] : own) {
        if (!of_case.contains(name)) discount_if_unchanged(name, ByteSource(content));
    }
    return bytes;
}

}  // namespace grader
