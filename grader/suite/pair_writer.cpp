#include "suite/pair_writer.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

fs::path stem_in(const fs::path& folder, const Case& test) {
    const fs::path name = test.name;
    if (name.is_absolute() || !name.has_filename() ||
        std::count(name.begin(), name.end(), "..") > 0 || test.name.find('\0') != std::string::npos)
        throw InputError("the case name \"" + test.name + "\" cannot be that of a file in " +
                         folder.string());
    return folder / name;
}

}  // namespace

void write_pair_folder(const Suite& suite, const std::vector<Value>& answers,
                       const fs::path& folder) {
    std::error_code absent;
    const bool is_in_place =
        !suite.data_files.empty() && fs::equivalent(*suite.folder, folder, absent);
    for (const Case& test : suite.cases) {
        const fs::path input = stem_in(folder, test) += ".in";
        if (!is_in_place && fs::exists(input, absent) &&
            digest_of(ByteSource::open(input)) != digest_of(test.input_bytes()))
            throw InputError("will not overwrite " + input.string() +
                             ", which holds another input");
    }
    for (size_t index = 0; index < answers.size(); ++index) {
        const Case& test = suite.cases[index];
        fs::path answer = stem_in(folder, test) += ".ans";
        if (is_in_place) {
            const auto* old = std::get_if<fs::path>(&test.expected);
            answer = old != nullptr
                         ? *old
                         : fs::path(std::get<fs::path>(test.input)).replace_extension(".ans");
        } else {
            create_folder(answer.parent_path());
            const fs::path other = stem_in(folder, test) += ".out";
            if (!fs::exists(answer, absent) && fs::exists(other, absent)) answer = other;
            const ByteSource input = test.input_bytes();
            write_output_file(stem_in(folder, test) += ".in", input.part(0, input.size()));
        }
        write_output_file(answer, answers[index].get<std::string>());
    }
}

}  // namespace grader
