#include "import/repository.hpp"

#include <algorithm>
#include <set>

#include "import/declarations.hpp"
#include "import/pattern.hpp"
#include "text/utf8.hpp"

namespace grader::importer {
namespace {

void collect_problems(const fs::path& folder, std::vector<SavedProblem>& problems) {
    SavedProblem problem;
    for (const fs::path& path : list_folder(folder)) {
        if (fs::is_directory(link_status_of(path))) collect_problems(path, problems);
        if (!is_existing_file(path)) continue;
        const std::string name = path.filename().string();
        const std::string extension = lowercase_extension(path);
        if (has_match(name, R"((?i)^readme_en\.md$)") ||
            (problem.page.empty() && has_match(name, R"((?i)^readme\.(md|html?)$)"))) {
            problem.page = path;
        }
        if (signature_extension(extension)) problem.solutions.push_back(path);
        problem.is_query = problem.is_query || extension == ".sql" || extension == ".sh";
    }
    if (problem.page.empty()) return;
    // LeetCode's database problems may be solved with pandas too.
    problem.is_query =
        problem.is_query && std::ranges::all_of(problem.solutions, [](const fs::path& path) {
            return lowercase_extension(path) == ".py";
        });
    const std::string name = to_valid_utf8(fs::canonical(folder).filename().string());
    problem.name = replace_matches(
        replace_matches(std::string(cut_utf8(name, 200)), R"([^\pL\pM\pN]+)", "-"), "^-|-$", "");
    if (problem.name.empty()) problem.name = "problem";
    problems.push_back(std::move(problem));
}

}  // namespace

std::vector<SavedProblem> find_saved_problems(const fs::path& folder) {
    std::vector<SavedProblem> problems;
    collect_problems(folder, problems);
    std::set<std::string> taken;
    for (SavedProblem& problem : problems) {
        const std::string name = problem.name;
        for (size_t copy = 2; !taken.insert(problem.name).second; ++copy)
            problem.name = name + "-" + std::to_string(copy);
    }
    return problems;
}

}  // namespace grader::importer
