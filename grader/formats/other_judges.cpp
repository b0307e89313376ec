#include "formats/other_judges.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "os/byte_source.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

struct OtherJudge {
    const char* name;
    RE2 file_name;
    /// Other tools use such names too, so the file must also hold this.
    RE2 mark;
};

/// Matches one of `keys` at the top of a YAML file, in either style of map.
std::string yaml_key(const std::string& keys) {
    return R"((?m)(?:^|\A\W*|[{,]\s*)["']?(?:)" + keys + R"()["']?\s*:)";
}

/// Null if it is none's.
const char* judge_of(const fs::path& file) {
    static const std::array<OtherJudge, 7> judges{
        {{"sinol", R"(config\.yml)",
          yaml_key(
              R"(sinol_\w+|scores|(?:time|memory)_limits?|override_limits|extra_compilation_\w+)")},
         {"Hydro", R"(config\.ya?ml)",
          yaml_key("time|memory|subtasks|cases|score|checker|checker_type|interactor|manager|"
                   "filename|langs|(?:user|judge)_extra_files|(?:time|memory)_limit_rate") +
              R"(|^type:\W*(?:default|interactive|communication|submit_answer|objective|remote_judge))"},
         {"Hydro", R"(config\.ini)", R"(\A\W*\d+\s+[^|\n]+\|[^|\n]+\|)"},
         {"UOJ", R"(problem\.conf)", ""},
         {"SYZOJ", R"(data\.yml)",
          yaml_key("subtasks|specialJudge|interactor|inputFile|outputFile")},
         {"SYZOJ", R"(spj_\w+\.(?:c|cpp|cs|hs|java|js|pas|py|rb))", ""},
         {"FPS", R"(.*\.(?:xml|fps))", R"(<fps[\s>])"}}};
    const std::string name = in_lowercase(file.filename());
    for (const OtherJudge& judge : judges) {
        std::error_code unreadable;
        if (!RE2::FullMatch(name, judge.file_name) || !fs::is_regular_file(file, unreadable))
            continue;
        // The marks are ASCII, which this also brings out of UTF-16.
        std::string start = ByteSource::open(file).part(0, mebibyte);
        std::erase_if(start, [](char byte) { return byte == 0 || (byte & 0x80) != 0; });
        if (RE2::PartialMatch(start, judge.mark)) return judge.name;
    }
    return nullptr;
}

}  // namespace

bool holds_other_judges_settings(const fs::path& folder) {
    return std::ranges::any_of(try_list_folder(folder),
                               [](const fs::path& file) { return judge_of(file) != nullptr; });
}

void refuse_other_judges(const fs::path& path) {
    if (const char* judge = judge_of(path))
        throw InputError(
            printable(path.string() + ": " + judge +
                      " problems are not supported, and grader would not obey their checker, "
                      "limits or subtasks. Convert the problem to an ICPC package, or judge its "
                      ".in files as plain cases in a folder without this file"));
    std::error_code unreadable;
    if (!fs::is_directory(path, unreadable)) return;
    std::vector<fs::directory_entry> entries = try_list_folder(path);
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
        // Cases are not read through links to folders either.
        if (!is_clutter(entry) && !(entry.is_symlink(unreadable) && entry.is_directory(unreadable)))
            refuse_other_judges(entry);
    }
}

}  // namespace grader
