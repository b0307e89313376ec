#include "formats/json/writer.hpp"

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "formats/json/callables.hpp"
#include "formats/json/program_cases.hpp"
#include "formats/json/programs.hpp"
#include "formats/json/project.hpp"
#include "formats/json/settings.hpp"
#include "formats/loader.hpp"
#include "model/calls.hpp"
#include "os/error.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

OrderedJson described_groups(const Suite& suite) {
    OrderedJson groups = OrderedJson::object();
    for (const Group& group : suite.groups) {
        if (group.points) groups[group.name]["points"] = *group.points;
        if (group.scoring == Scoring::all) groups[group.name]["scoring"] = "all";
        if (group.visibility) groups[group.name]["visibility"] = *group.visibility;
        if (group.hidden) groups[group.name]["hidden"] = true;
    }
    return groups;
}

std::string text_of(const ByteSource& bytes, const Case& test) {
    std::string text = bytes.part(0, max_suite_file_bytes);
    if (bytes.size() < max_suite_file_bytes && is_valid_utf8(text)) return text;
    throw InputError("case \"" + test.name +
                     "\" is too large for JSON, or is not UTF-8; name a folder as the output");
}

void describe_function_task(OrderedJson& json, const FunctionTask& task) {
    if (task.problem != nullptr) json["problem"] = task.problem->name();
    if (task.problem == nullptr) describe_function(json, task.signature, task.rules, task.nodes);
    if (task.comparison != Comparison()) json["compare"] = comparison_to_json(task.comparison);
}

/// The first case's comparison stands for the suite.
CaseTerms shared_terms(const Suite& suite) {
    const CaseTerms& first = *suite.cases.at(0).terms;
    return {.flags = first.flags, .comparison = first.comparison};
}

void describe_programs(OrderedJson& json, const Suite& suite, const fs::path& folder) {
    json["io"] = "stdio";
    describe_terms(json, shared_terms(suite), {}, folder);
    if (suite.task.program()->is_writable) json["writable"] = true;
    describe_project(json, suite, folder);
}

void describe_checkers(OrderedJson& json, const std::vector<Checker>& checkers,
                       const fs::path& folder) {
    for (const Checker& checker : checkers)
        json["checker"].push_back(checker_to_json(checker, folder));
    if (checkers.size() == 1) json["checker"] = OrderedJson(json["checker"][0]);
}

OrderedJson case_to_json(const Suite& suite, const Case& test, const fs::path& folder) {
    const Group& group = suite.groups.at(test.group);
    OrderedJson json{{"name", test.name}};
    if (group.name != "default") json["group"] = group.name;
    if (test.hidden && !group.hidden) json["hidden"] = true;
    const auto add_answer = [&] {
        if (const Value* answer = stated_answer(test, suite.task))
            json["expected"] = value_to_json(*answer);
    };
    visit_kind(
        suite.task.kind,
        [&](const FunctionTask& function) {
            json["input"] = arguments_to_json(function.signature, test.arguments());
            add_answer();
        },
        [&](const ClassTask&) {
            json["input"] = arguments_to_json(ClassTask::input_signature(), test.arguments());
            add_answer();
        },
        [&](const ProgramTask&) {
            json["input"] = text_of(test.input_bytes(), test);
            if (test.has_answer() && test.terms->checks_output)
                json["expected"] = text_of(test.answer_bytes(), test);
            describe_terms(json, *test.terms, shared_terms(suite), folder);
        });
    return json;
}

void warn_of_lost_settings(const Suite& suite) {
    const Task& task = suite.task;
    const std::vector<std::pair<bool, const char*>> settings{
        {std::ranges::any_of(suite.cases, &Case::is_ignored),
         "ignore_sample, so the samples count for the verdict"},
        {task.max_source_bytes.has_value(), "limits.code, so code may have any size"},
        {task.least_compile_time_ms.has_value(), "limits.compilation_time"},
        {task.least_compile_memory_mb.has_value(), "limits.compilation_memory"},
        {task.sums_output_streams, "limits.output as a sum of both output streams"}};
    for (const auto& [is_set, setting] : settings) {
        if (is_set) spdlog::warn("one JSON file cannot hold the package's {}", setting);
    }
}

}  // namespace

void require_fit_for_one_file(const LoadedProblem& problem) {
    const Suite& suite = problem.suite;
    const Origin& origin = problem.origin;
    const ProgramTask* program = suite.task.program();
    const bool has_other_rules =
        program != nullptr &&
        *program != ProgramTask{program->checkers, program->is_writable, program->has_case_files};
    const auto is_odd = [](const Checker& checker) {
        return checker.protocol > Checker::Protocol::function || checker.gives_percent;
    };
    const auto is_dmoj = [](const Case& test) {
        return test.terms && test.terms->comparison == TextComparison::dmoj;
    };
    if (!suite.score_tree.empty() || has_other_rules ||
        !suite.task.project.provided_by_language.empty() ||
        (origin.has_edited_programs && !suite.task.checkers().empty()) ||
        std::ranges::any_of(suite.task.checkers(), is_odd) ||
        std::ranges::any_of(suite.cases, is_dmoj)) {
        throw InputError(
            "one JSON file cannot hold this suite's flags, checkers or scoring; name a folder as "
            "the output");
    }
    for (size_t file = 1; file < suite.limits.size(); ++file) {
        if (suite.limits[file] == suite.limits[0]) continue;
        throw InputError(origin.settings_files.at(file).string() + " has other limits than " +
                         origin.settings_files.at(0).string() +
                         ", and one file cannot hold both; take the files one at a time");
    }
}

std::string suite_to_json(const Suite& suite, const fs::path& file) {
    warn_of_lost_settings(suite);
    const Limits& limits = suite.limits.at(0);
    const Task& task = suite.task;
    const fs::path folder = fs::absolute(file).parent_path();
    OrderedJson json{{"format", suite_format}, {"name", suite.name}};
    visit_kind(
        task.kind, [&](const FunctionTask& function) { describe_function_task(json, function); },
        [&](const ClassTask& own) { describe_class(json, own); },
        [&](const ProgramTask&) { describe_programs(json, suite, folder); });
    describe_checkers(json, task.checkers(), folder);
    if (task.implicit_imports) json["implicit_imports"] = true;
    if (!task.languages.empty()) json["languages"] = task.languages;
    if (!task.compile_flags.empty()) json["compile_flags"] = task.compile_flags;
    if (limits != Limits()) {
        json["limits"] = limits_to_json(limits);
        // Left unstated, it grows with the answers.
        if (limits.output_mb == Limits().output_mb) json["limits"].erase("output_mb");
    }
    if (OrderedJson groups = described_groups(suite); !groups.empty()) json["groups"] = groups;
    OrderedJson& cases = json["cases"];
    for (const Case& test : suite.cases) cases.push_back(case_to_json(suite, test, folder));
    std::string text = format_json(json, 2) + "\n";
    if (text.size() <= max_suite_file_bytes) return text;
    throw InputError("the suite would pass the limit of " +
                     std::to_string(max_suite_file_bytes / mebibyte) + " MiB for one file");
}

}  // namespace grader
