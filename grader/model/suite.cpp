#include "model/suite.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <mutex>

#include "os/error.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

std::string case_name_hint(const Suite& suite, const std::string& wanted) {
    std::vector<std::string> names;
    for (const Case& test : suite.cases) {
        if (test.name.ends_with("/" + wanted)) return "; did you mean \"" + test.name + "\"?";
        names.push_back(test.name);
    }
    const auto nearest = nearest_word(wanted, names);
    return nearest ? "; did you mean \"" + *nearest + "\"?"
                   : "; the first case is \"" + names.at(0) + "\"";
}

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

}  // namespace

ByteSource Case::input_bytes() const {
    const auto* file = std::get_if<fs::path>(&input);
    return file != nullptr ? ByteSource::open(*file)
                           : ByteSource(arguments().at(0).get<std::string>());
}

ByteSource Case::answer_bytes() const {
    if (const auto* file = std::get_if<fs::path>(&expected)) return ByteSource::open(*file);
    return answer() != nullptr ? ByteSource(answer()->get<std::string>())
                               : ByteSource(std::string_view());
}

void filter_cases(Suite& suite, const std::string& pattern) {
    const auto is_left_out = [&](const Case& test) { return !name_matches(pattern, test.name); };
    if (std::all_of(suite.cases.begin(), suite.cases.end(), is_left_out)) {
        throw InputError("no case matches \"" + pattern + "\"" + case_name_hint(suite, pattern));
    }
    std::erase_if(suite.cases, is_left_out);
}

const Case& find_case(const Suite& suite, const std::string& name) {
    for (const Case& test : suite.cases) {
        if (test.name == name) return test;
    }
    throw InputError("no case is named \"" + name + "\"" + case_name_hint(suite, name));
}

std::string digest_of(const Case& test) {
    if (test.terms) {
        const CaseTerms& terms = *test.terms;
        const Array score{{terms.takes_score}, {terms.needs_score}, {terms.max_score.value_or(-1)}};
        const auto* input = std::get_if<fs::path>(&test.input);
        const auto* answer = std::get_if<fs::path>(&test.expected);
        return digest_of_fields(
            {{"stdin", input != nullptr ? digest_of_file(*input) : digest_of(test.input_bytes())},
             {"expected", answer != nullptr   ? digest_of_file(*answer)
                          : test.has_answer() ? digest_of(test.answer_bytes())
                                              : ""},
             {"flags", encode(to_array(terms.flags))},
             {"arguments", encode(to_array(terms.arguments))},
             {"score", encode(score) + digest_of_further_terms(terms)}});
    }
    return digest_of_fields({{"input", encode(test.arguments())},
                             {"expected", test.answer() != nullptr ? encode(*test.answer()) : ""}});
}

}  // namespace grader
