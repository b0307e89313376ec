#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "formats/data_files.hpp"
#include "formats/format.hpp"
#include "formats/unread_settings.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

void collect_files(const fs::path& folder, const std::string& extension,
                   std::vector<fs::path>& files) {
    for (const fs::path& path : list_folder(folder)) {
        if (fs::is_directory(link_status_of(path))) {
            collect_files(path, extension, files);
        } else if (lowercase_extension(path) == extension) {
            files.push_back(path);
        }
    }
}

/// Its input was most likely lost, and the suite is smaller than its author thinks.
void warn_of_lone_answers(const fs::path& folder, const std::vector<fs::path>& inputs) {
    std::set<fs::path> stems;
    for (fs::path input : inputs) stems.insert(input.replace_extension());
    std::vector<fs::path> answers;
    for (const char* extension : {".ans", ".out"}) collect_files(folder, extension, answers);
    for (const fs::path& answer : answers) {
        if (answer.filename() != "a.out" && !stems.contains(fs::path(answer).replace_extension()))
            spdlog::warn("passed over {}: it has no .in file", printable(answer.string()));
    }
}

/// Tools that download cases leave JSON files of their own beside them.
bool holds_answered_input(const fs::path& folder) {
    return std::ranges::any_of(list_folder(folder), [](fs::path path) {
        return path.extension() == ".in" && (path_exists(path.replace_extension(".ans")) ||
                                             path_exists(path.replace_extension(".out")));
    });
}

Claim claim_pair_folder(const fs::path& path, bool is_folder) {
    if (!is_folder) return Claim::none;
    return holds_answered_input(path) ? Claim::evident : Claim::possible;
}

/// At any depth, in natural order. Links to folders are not followed.
std::vector<fs::path> input_files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    collect_files(folder, ".in", files);
    std::sort(files.begin(), files.end(), [](fs::path left, fs::path right) {
        return is_naturally_before(left.replace_extension().native(),
                                   right.replace_extension().native());
    });
    return files;
}

LoadedProblem load_pair_folder(const fs::path& folder, const LoadOptions& options) {
    const std::vector<fs::path> inputs = input_files_below(folder);
    if (inputs.empty())
        throw InputError(folder.string() +
                         ": the folder holds no .json files, no .in files and no problem.yaml");
    if (holds_json_file(folder))
        spdlog::warn("passed over the .json files in {}: it holds .in files",
                     printable(folder.string()));
    check_for_enclosing_package(folder);
    // It has no `link_root`: loose cases are the user's own, and may be links to anywhere.
    LoadedProblem problem{{escape_invalid_utf8(fs::canonical(folder).filename().string()),
                           Task{ProgramTask()},
                           {Limits()}},
                          {.folder = folder}};
    Suite& suite = problem.suite;
    Faults faults("the suite");
    std::map<std::string, size_t> index_of_group;
    std::set<std::string> names;
    const auto terms = std::make_shared<const CaseTerms>(CaseTerms{.takes_score = true});
    for (const fs::path& input : inputs) {
        const fs::path name = input.lexically_relative(folder).replace_extension();
        Case test = read_file_case(input, escape_invalid_utf8(name.string()),
                                   {".ans", ".out", ".ANS", ".OUT"}, problem.origin, faults);
        if (!names.insert(test.name).second)
            faults.add(input.string() + ": another file gives a case this name too");
        if (options.needs_answers && !test.has_answer())
            faults.add(input.string() + ": it has no answer; add a .ans or .out file of that name");
        const std::string group =
            name.has_parent_path() ? escape_invalid_utf8(name.parent_path().string()) : "default";
        const auto [entry, is_new] = index_of_group.emplace(group, suite.groups.size());
        if (is_new) suite.groups.push_back({group});
        test.group = entry->second;
        test.program().terms = terms;
        suite.cases.push_back(std::move(test));
    }
    faults.throw_if_any();
    warn_of_lone_answers(folder, inputs);
    fit_output_limit(suite);
    return problem;
}

}  // namespace

extern const SuiteFormat pair_folder_format{"a folder of .in files", claim_pair_folder,
                                            load_pair_folder};

}  // namespace grader
