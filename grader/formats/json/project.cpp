#include "formats/json/project.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<std::string> read_command(const Fields& suite, const std::string& key) {
    const Json* member = suite.find(key);
    if (member != nullptr && member->is_string()) {
        suite.fault(
            key,
            R"(is a text, and no shell reads it; write a list of words, such as ["make", "all"])");
        return {};
    }
    std::vector<std::string> words = suite.texts(key);
    const auto is_unusable = [](const std::string& word) {
        return word.find('\0') != std::string::npos;
    };
    if (member != nullptr && member->is_array() &&
        (words.empty() || words[0].empty() || std::ranges::any_of(words, is_unusable)))
        suite.fault(key, "must be a program and its arguments");
    return words;
}

void add_provided(const std::string& written, const fs::path& folder, Files& files,
                  std::vector<fs::path>& paths) {
    fs::path name = fs::path(written).lexically_normal();
    if (!name.has_filename()) name = name.parent_path();
    const SourceSet program = read_program(folder / name);
    // One from elsewhere keeps only its own name.
    if (!is_inner_path(name.native())) name = fs::canonical(folder / name).filename();
    if (program.files.empty())
        throw InputError(program.path.string() + ": the folder holds no files");
    for (const auto& [inner, bytes] : program.files) {
        files[program.is_folder ? name / inner : name] = bytes;
        paths.push_back(program.is_folder ? program.path / inner : program.path);
    }
}

}  // namespace

ProjectRules read_project_rules(const Fields& suite, const fs::path& folder,
                                std::vector<fs::path>& provided_paths) {
    ProjectRules rules{.main = fs::path(suite.text("main").value_or("")).lexically_normal(),
                       .build = read_command(suite, "build"),
                       .run = read_command(suite, "run")};
    for (const std::string& written : suite.texts("provided")) {
        try {
            add_provided(written, folder, rules.provided, provided_paths);
        } catch (const InputError& error) {
            suite.fault("provided", error.what());
        }
    }
    if (!rules.main.empty() && !is_inner_path(rules.main))
        suite.fault("main", "must be a path within a submission");
    if (suite.has("build") && !suite.has("run"))
        suite.fault("build", R"(needs "run", which says what to start afterwards)");
    for (const char* key : {"main", "compile_flags", "implicit_imports"}) {
        if (suite.has(key) && suite.has("run"))
            suite.fault(
                key,
                R"(cannot stand beside "run", which takes the place of the language's own commands)");
    }
    return rules;
}

void describe_project(OrderedJson& json, const Suite& suite, const fs::path& folder) {
    const ProjectRules& rules = suite.task.project;
    for (const auto& [name, bytes] : rules.provided) {
        if (try_read_file(folder / name) != bytes)
            throw InputError("the suite provides " + name + ", which is not in " + folder.string() +
                             "; write the new suite beside the old one");
        json["provided"].push_back(name);
    }
    if (!rules.main.empty()) json["main"] = rules.main;
    if (!rules.build.empty()) json["build"] = rules.build;
    if (!rules.run.empty()) json["run"] = rules.run;
}

}  // namespace grader
