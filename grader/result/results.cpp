#include "result/results.hpp"

#include <algorithm>
#include <cmath>

#include "launch/runner.hpp"
#include "model/calls.hpp"
#include "result/scores.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// A whole program's input or answer.
KeptValue keep_start(const ByteSource& bytes) {
    const std::string text =
        to_valid_utf8(cut_utf8(bytes.part(0, 2 * max_kept_bytes), max_kept_bytes));
    return {{std::string(cut_utf8(text, max_kept_bytes))},
            std::max<uint64_t>(bytes.size(), text.size()) > max_kept_bytes};
}

std::string setting_text(const CaseTerms& terms) {
    constexpr size_t shown_bytes = 500;
    std::vector<std::string> words;
    words.reserve(terms.arguments.size());
    for (const std::string& argument : terms.arguments) words.push_back(shell_quote(argument));
    std::string text = words.empty() ? "" : "arguments: " + join(words, " ") + "\n";
    const auto add = [&](const std::string& label, const ByteSource& bytes) {
        const std::string start = bytes.part(0, 2 * shown_bytes);
        text += start.find('\0') != std::string::npos
                    ? fmt::format("{}: {}\n", label, count_of(bytes.size(), "byte"))
                    : fmt::format("{}:\n{}{}", label,
                                  printable_lines(cut_utf8(start, shown_bytes), "  "),
                                  bytes.size() > shown_bytes ? "  …\n" : "");
    };
    for (const auto& [name, content] : terms.files) add("file " + name, bytes_of(content));
    for (const auto& [name, content] : terms.expected_files)
        add("expected file " + name, bytes_of(content));
    if (terms.expected_errors)
        add("expected on standard error", ByteSource(*terms.expected_errors));
    if (terms.expected_exit != 0)
        text += fmt::format("expected exit code: {}\n", terms.expected_exit);
    return to_valid_utf8(cut_utf8(text, max_kept_bytes));
}

/// Empty unless it says more than its checkers.
std::string digest_of_surroundings(const Task& task) {
    const ProgramTask* program = task.program();
    if (program == nullptr || *program == ProgramTask{program->checkers})
        return digest_of(task.project);
    return digest_of(encode(
        Array{{digest_of(task.project)},
              {program->is_writable},
              {program->input_file},
              {program->output_file},
              {program->uses_files_alone},
              {program->is_unbuffered},
              {int64_t{program->max_passes}},
              {program->static_validator ? digest_of(program->static_validator->program) : ""}}));
}

std::string digest_of_rules(const Task& task) {
    Array rules{{to_array(task.languages)},
                {task.max_source_bytes.value_or(0)},
                {task.least_compile_time_ms.value_or(0)},
                {task.least_compile_memory_mb.value_or(0)},
                {task.sums_output_streams}};
    for (const auto& [language, flags] : task.compile_flags)
        rules.insert(rules.end(), {{language}, {to_array(flags)}});
    const std::string surroundings = digest_of_surroundings(task);
    if (!surroundings.empty()) rules.push_back({surroundings});
    const bool has_any = !surroundings.empty() || !task.languages.empty() ||
                         !task.compile_flags.empty() || task.max_source_bytes ||
                         task.least_compile_time_ms || task.least_compile_memory_mb ||
                         task.sums_output_streams;
    return has_any ? digest_of(encode(rules)) : "";
}

}  // namespace

void CaseResult::add_note(std::string_view note) {
    const auto add_to = [&](std::string& text) {
        text.append(text.empty() || note.empty() ? "" : "\n").append(note);
    };
    add_to(message);
    if (team_message) add_to(*team_message);
}

bool has_failed(const SolutionResult& solution) {
    return is_failure(solution.verdict) || solution.reason == "missing";
}

bool fails_run(const SolutionResult& solution) {
    return solution.expectation ? solution.expectation->is_kept == false : has_failed(solution);
}

bool skips_all_accepted(const std::vector<SolutionResult>& solutions) {
    bool has_accepted = false;
    for (const SolutionResult& solution : solutions) {
        if (!solution.expectation || !solution.name.starts_with("accepted/")) continue;
        if (solution.verdict != Verdict::SKIP) return false;
        has_accepted = true;
    }
    return has_accepted;
}

std::string task_digest(const SuiteRecord& suite) {
    return std::visit(
        [&](const auto& task) {
            return task.digest(suite.rules_digest, suite.implicit_imports ? "implicit" : "");
        },
        suite.task);
}

std::optional<Drawing> draw_recorded(const CaseRecord& record, const Problem* problem) {
    // A results file may have been edited, so nothing about it is taken for granted.
    if (problem == nullptr || !record.input ||
        record.input->size() != problem->signature().parameters.size())
        return std::nullopt;
    Array arguments;
    for (const KeptValue& argument : *record.input) {
        const Type type = problem->signature().parameters[arguments.size()].type;
        if (conform(arguments.emplace_back(argument.value), type)) return std::nullopt;
    }
    return problem->validate(arguments).empty() ? std::optional(problem->draw(arguments))
                                                : std::nullopt;
}

SuiteRecord record_suite(const Suite& suite) {
    const Task& task = suite.task;
    SuiteRecord record{suite.name,
                       task.problem() != nullptr ? std::string(task.problem()->name()) : "",
                       record_task(task)};
    if (task.compares_text() && !suite.cases.empty())
        std::get<ProgramRecord>(record.task).comparison = name_of(suite.cases[0].terms->comparison);
    std::vector<std::optional<size_t>> recorded_group(suite.groups.size());
    std::string cases;
    record.cases.reserve(suite.cases.size());
    for (const Case& test : suite.cases) {
        const Group& group = suite.groups[test.group];
        std::optional<size_t>& group_index = recorded_group[test.group];
        if (!group_index) {
            group_index = record.groups.size();
            record.groups.push_back({group.name, round_score(group.points.value_or(0)),
                                     group.scoring, group.visibility});
        }
        if (!group.points) record.groups[*group_index].points += 1;

        const Limits& limits = suite.limits[test.limits];
        const auto same_limits = std::find(record.limits.begin(), record.limits.end(), limits);
        const auto limits_index = static_cast<size_t>(same_limits - record.limits.begin());
        if (same_limits == record.limits.end()) record.limits.push_back(limits);

        record.cases.push_back(
            {test.name, *group_index, limits_index, test.hidden, digest_of(test)});
        record.cases.back().is_ignored = test.is_ignored;
        record.cases.back().points = test.points;
        cases += encode(Array{{test.name}, {group.name}, {record.cases.back().digest}});
    }
    record.implicit_imports = task.implicit_imports;
    record.rules_digest = digest_of_rules(task);
    record.timeout_budget_ms = suite.timeout_budget_ms;
    record.score_tree = suite.score_tree;
    if (!record.score_tree.empty()) {
        const Scores full = full_scores(record);
        for (size_t index = 0; index < record.groups.size(); ++index)
            record.groups[index].points = std::clamp(full.groups[index], 0.0, max_points);
    }
    record.digest = digest_of_fields({{"task", task_digest(record)}, {"cases", cases}});
    return record;
}

void record_contents(CaseRecord& record, const Case& test, const Task& task) {
    record.input.emplace();
    visit_kind(
        task.kind,
        [&](const auto&) {
            for (const Value& argument : test.arguments()) {
                // A known problem bounds its inputs itself, and drawing one needs all of it.
                record.input->push_back(task.problem() != nullptr ? KeptValue{argument}
                                                                  : keep(argument));
            }
            if (const Value* answer = stated_answer(test, task)) record.expected = keep(*answer);
        },
        [&](const ProgramTask&) {
            record.input->push_back(keep_start(test.input_bytes()));
            if (test.has_answer() && test.terms->checks_output)
                record.expected = keep_start(test.answer_bytes());
            record.setting = setting_text(*test.terms);
        });
}

void record_failed_cases(SuiteRecord& record, const Suite& suite, const SolutionResult& solution) {
    for (size_t index = 0; index < solution.cases.size(); ++index) {
        CaseRecord& recorded = record.cases[index];
        if (!recorded.input && !record.conceals(recorded) &&
            is_failure(solution.cases[index].verdict)) {
            record_contents(recorded, suite.cases[index], suite.task);
        }
    }
}

std::optional<size_t> deciding_case(const SolutionResult& solution) {
    std::optional<size_t> first_failed;
    for (size_t index = 0; index < solution.cases.size(); ++index) {
        const Verdict verdict = solution.cases[index].verdict;
        if (verdict == Verdict::JE) return index;
        if (!first_failed && is_failure(verdict) && !solution.cases[index].is_ignored)
            first_failed = index;
    }
    return first_failed;
}

void total_up(SolutionResult& solution, const SuiteRecord& suite) {
    // Where a filter left only such cases, they are what was asked about.
    const bool has_others = std::any_of(suite.cases.begin(), suite.cases.end(),
                                        [](const CaseRecord& test) { return !test.is_ignored; });
    for (size_t index = 0; index < solution.cases.size(); ++index)
        solution.cases[index].is_ignored = has_others && suite.cases[index].is_ignored;
    if (const auto deciding = deciding_case(solution)) {
        solution.verdict = solution.cases[*deciding].verdict;
    }
    solution.total = suite.cases.size();
    solution.passed = static_cast<size_t>(
        std::count_if(solution.cases.begin(), solution.cases.end(),
                      [](const CaseResult& test) { return test.verdict == Verdict::AC; }));
    const std::optional<double> stated_best =
        suite.score_tree.empty() ? std::nullopt : suite.score_tree[0].max_score;
    solution.max_score = stated_best.value_or(full_scores(suite).total);
    solution.has_max_score = stated_best || !passes_stated_points(solution, suite);
    solution.score.reset();
    if (solution.verdict != Verdict::AC && !has_failed(solution)) return;
    if (suite.skips_are_unknown && depends_on_skipped_cases(solution, suite)) return;
    solution.score = scores_of(solution, suite).total;
}

void share_unknown_max_score(std::vector<SolutionResult>& solutions) {
    if (std::ranges::all_of(solutions, &SolutionResult::has_max_score)) return;
    for (SolutionResult& solution : solutions) solution.has_max_score = false;
}

void score_as_solved_or_not(SuiteRecord& suite, double points) {
    const bool has_counted = !std::ranges::all_of(suite.cases, &CaseRecord::is_ignored);
    const GroupRecord counted{"all cases", points, Scoring::all};
    const GroupRecord ignored{"ignored cases", 0};
    suite.groups.clear();
    for (CaseRecord& test : suite.cases) {
        const GroupRecord& group = test.is_ignored && has_counted ? ignored : counted;
        test.group =
            static_cast<size_t>(std::ranges::find(suite.groups, group) - suite.groups.begin());
        if (test.group == suite.groups.size()) suite.groups.push_back(group);
    }
}

}  // namespace grader
