#include "model/program_case.hpp"

#include <sys/stat.h>

#include <array>
#include <ctime>
#include <mutex>

#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// Remembered while the file is unchanged: cases are often links to one file, and a run asks for
/// each more than once.
std::string digest_of_file(const fs::path& file) {
    using Version = std::array<int64_t, 7>;
    static std::mutex mutex;
    static std::map<Version, std::string> digests;
    struct stat info {};
    // A file that has only just been written can change again without a new time.
    if (::stat(file.c_str(), &info) != 0 || info.st_ctim.tv_sec + 2 > std::time(nullptr))
        return digest_of(ByteSource::open(file));
    const Version version{static_cast<int64_t>(info.st_dev),
                          static_cast<int64_t>(info.st_ino),
                          info.st_size,
                          info.st_mtim.tv_sec,
                          info.st_mtim.tv_nsec,
                          info.st_ctim.tv_sec,
                          info.st_ctim.tv_nsec};
    const std::lock_guard lock(mutex);
    std::string& digest = digests[version];
    if (digest.empty()) digest = digest_of(ByteSource::open(file));
    return digest;
}

std::string digest_of_content(const FileContent& content) {
    const auto* file = std::get_if<fs::path>(&content);
    return file != nullptr ? digest_of_file(*file) : digest_of(std::get<std::string>(content));
}

Array digests_of(const CaseFiles& files) {
    Array listed;
    for (const auto& [path, content] : files)
        listed.insert(listed.end(), {{path}, {digest_of_content(content)}});
    return listed;
}

Array demands_of(const CaseTerms& terms) {
    return {{terms.check.name},
            {int64_t{terms.expected_exit}},
            {terms.checks_output},
            {terms.check.is<ByStaticValidator>()},
            terms.expected_errors ? Value{*terms.expected_errors} : Value{Null()},
            {digests_of(terms.files)},
            {digests_of(terms.expected_files)}};
}

}  // namespace

ByteSource bytes_of(const FileContent& content) {
    const auto* file = std::get_if<fs::path>(&content);
    return file != nullptr ? ByteSource::open(*file) : ByteSource(std::get<std::string>(content));
}

std::vector<const fs::path*> ProgramCase::files() const {
    std::vector<const fs::path*> paths;
    const auto add = [&](const FileContent& content) {
        if (const auto* path = std::get_if<fs::path>(&content)) paths.push_back(path);
    };
    add(input);
    if (answer) add(*answer);
    for (const auto& file : terms->files) add(file.second);
    for (const auto& file : terms->expected_files) add(file.second);
    return paths;
}

std::string ProgramCase::digest() const {
    // Stored results hold this digest, and the first of them knew no demands. So the usual ones add
    // nothing to it, and others follow the score.
    static const std::string usual_demands = encode(demands_of({}));
    const std::string demands = encode(demands_of(*terms));
    const Array score{{terms->takes_score}, {terms->needs_score}, {terms->max_score.value_or(-1)}};
    return digest_of_fields(
        {{"stdin", digest_of_content(input)},
         {"expected", answer ? digest_of_content(*answer) : ""},
         {"flags", encode(to_array(terms->check.flags))},
         {"arguments", encode(to_array(terms->arguments))},
         {"score", encode(score) + (demands == usual_demands ? "" : digest_of(demands))}});
}

}  // namespace grader
