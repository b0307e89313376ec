#include "tests/fuzz/targets.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "check/compare.hpp"
#include "check/tokens.hpp"
#include "cli/names.hpp"
#include "cli/tables.hpp"
#include "contest/exports.hpp"
#include "contest/standings.hpp"
#include "course/adjustment_file.hpp"
#include "course/gradebook.hpp"
#include "engine/evaluation/sample_row.hpp"
#include "engine/examples.hpp"
#include "engine/toolchains.hpp"
#include "formats/data_checks.hpp"
#include "formats/evaluation/evaluation_set.hpp"
#include "formats/evaluation/json_lines.hpp"
#include "formats/input_layout.hpp"
#include "formats/json/writer.hpp"
#include "import/import.hpp"
#include "judge/call_reply.hpp"
#include "judge/ruling.hpp"
#include "launch/reply.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "os/temp_dir.hpp"
#include "result/best_file.hpp"
#include "result/changes.hpp"
#include "result/expectations.hpp"
#include "result/journal.hpp"
#include "result/objectives.hpp"
#include "result/results_reader.hpp"
#include "result/results_writer.hpp"
#include "submission/archive.hpp"
#include "submission/notebook.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "toolchain/executables/elf_file.hpp"
#include "value/digest.hpp"
#include "value/notation.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

void require_that(bool holds, const char* claim) {
    if (!holds) throw std::logic_error(std::string("it is not true that ") + claim);
}

fs::path fuzz_file(const fs::path& name, std::string_view bytes) {
    static const TempDir folder;
    if (name.empty()) folder.clear();
    fs::path path = folder.path() / name;
    fs::create_directories(path.parent_path());
    if (!name.empty()) write_file(path, bytes);
    return path;
}

template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void fuzz_suite(std::string_view bytes) {
    // A checker's path would lead the search to files that are not its own.
    if (contains(replace_all(bytes, std::string_view("\0", 1), ""), "path")) return;
    const auto problem = unless_refused(
        [&] { return open_problem(fuzz_file("suite.json", bytes), built_in_languages()); });
    if (!problem) return;
    const InputLayout* layout = problem->input_layout.get();
    const LoadedProblem again =
        open_problem(fuzz_file("again.json", suite_to_json(problem->suite, "again.json", layout)),
                     built_in_languages());
    require_that(record_suite(again.suite).digest == record_suite(problem->suite).digest,
                 "a saved suite loads as itself");
    if (layout == nullptr) return;
    require_that(*again.input_layout == *layout, "it keeps its layout");
    for (const Case& test : problem->suite.cases)
        unless_refused([&] { return print_input(*layout, read_case_input(*layout, test)); });
}

void fuzz_samples(std::string_view bytes) {
    JsonLines lines(fuzz_file("samples.jsonl", bytes));
    while (const auto line = unless_refused([&] { return lines.next(); }).value_or(std::nullopt)) {
        const SampleRow row = parse_sample_row(line->text);
        const SampleRow again = parse_sample_row(format_sample_row(row.own_members, {}));
        require_that(
            again.result && again.own_members == row.own_members && again.sample == row.sample,
            "a row keeps its sample beside its result");
    }
}

void fuzz_reply(std::string_view bytes) {
    parse_reply(bytes);
    std::string frame;
    wire::put(frame, static_cast<uint32_t>(bytes.size()));
    const auto parsed = parse_reply(frame.append(bytes));
    if (!parsed) return;
    const Value expected{Array{{Array{{1.5}}}}};
    for (const Comparison::Kind kind : {Comparison::Kind::exact, Comparison::Kind::unordered}) {
        const FunctionTask task{nullptr, {"f", {}, parse_type("double[][]").value()}, {kind}};
        const Ruling ruling =
            rule_on_call({{}, parsed->reply}, limits_for({}, ""), [&](Value reply) {
                Value answer = read_answer(task, std::move(reply), {});
                const auto difference = find_difference(expected, answer, task.comparison);
                return Assessment{{difference ? Opinion::Kind::wrong : Opinion::Kind::right,
                                   difference.value_or("")},
                                  std::move(answer)};
            });
        require_that(is_valid_utf8(ruling.result.message), "a message is UTF-8");
        require_that((ruling.result.verdict == Verdict::AC) == (ruling.answer == expected),
                     "only the answer is accepted");
    }
    for (const NodeType& node : built_in_node_types()) {
        const FunctionTask task{.signature = {"f", {}, Type::node(node.shape.name)},
                                .nodes = {node}};
        const Ruling ruling =
            rule_on_call({{}, parsed->reply}, limits_for({}, ""), [&](Value reply) {
                return Assessment{{}, read_answer(task, std::move(reply), {})};
            });
        require_that(!ruling.answer || conform_answer(*ruling.answer, task.answer_type(), {},
                                                      task.nodes) == *ruling.answer,
                     "returned nodes are written as a suite writes them");
    }
}

void fuzz_results(std::string_view bytes) {
    const auto results =
        unless_refused([&] { return read_results(fuzz_file("results.json", bytes)); });
    if (!results) return;
    const std::string saved = results_to_json(*results);
    require_that(results_to_json(read_results(fuzz_file("again.json", saved))) == saved,
                 "saved results load as themselves");
    const ReportInput input{*results, known_problems(), GRADER_HTML_FOLDER};
    const std::vector<Total> totals = totals_of(*results);
    for (const ReportInfo& format : known_reports()) {
        if (!format.takes_one_solution || totals.size() == 1)
            format.write(input, [](std::string_view) {});
    }
    for (const Total& student : totals) feedback_text(input, student);
    for (const ProblemResults& problem : results->problems)
        find_changes(problem.results, problem.results);
}

void fuzz_best(std::string_view bytes) {
    const auto entries =
        unless_refused([&] { return parse_best_entries(std::string(bytes), "b"); });
    if (!entries) return;
    const std::string saved = best_entries_to_json(*entries);
    require_that(best_entries_to_json(parse_best_entries(saved, "b")) == saved,
                 "saved best objectives load as themselves");
}

/// Each line gets a right checksum and key, which no search would hit on, unless it starts with !.
void fuzz_journal(std::string_view bytes) {
    static const SuiteRecord record{
        "s", "", record_task({}), "", {Limits()}, {{"g"}}, {{.name = "1", .digest = "d"}}};
    const Identity identity{"a", "c", "d", "t"};
    LockedFile file(fuzz_file("journal", ""), "");
    const Results begun{record, {}};
    const JournalRules rules{.reuses = [](const std::string&) { return true; },
                             .crosses_time_limits = true};
    JournalFile empty(file, true);
    Journal first(&empty, rules);
    first.start(begun);
    first.begin(0, identity);
    first.note_case(0, 0, {Verdict::AC});
    const std::string key = split_words(read_own_file(file.path())).at(4);
    if (bytes.starts_with("!!")) file.clear();
    for (const std::string_view line : split_lines(bytes)) {
        const std::string entry = key + " " + std::string(line);
        file.append(line.starts_with('!') ? line.substr(1)
                                          : digest_of(entry).substr(0, 8) + " " + entry);
        file.append("\n");
    }
    const auto recalled = unless_refused([&] {
        JournalFile lines(file, true);
        Journal second(&lines, rules);
        second.start(begun);
        return second.begin(0, identity);
    });
    for (const auto& [index, result] : recalled.value_or(Recalled()).cases) {
        require_that(result.verdict != Verdict::JE, "a JE is never reused");
        case_result_json(record, record.cases.at(index), result);
    }
}

/// A byte of flags, the answer, a bar, and the output.
void fuzz_tokens(std::string_view bytes) {
    const size_t bar = bytes.find('|', 1);
    if (bar == std::string_view::npos) return;
    TokenRules rules{(bytes[0] & 1) != 0, (bytes[0] & 2) != 0};
    if ((bytes[0] & 4) != 0) rules.relative_tolerance = 0.01;
    std::string answer(bytes.substr(1, bar - 1));
    std::string output(bytes.substr(bar + 1));
    const auto difference = find_token_difference(ByteSource(answer), ByteSource(output), rules);
    require_that(is_valid_utf8(difference.value_or("")), "a message is UTF-8");
    if (size_of_mark(ByteSource(answer)) > 0) return;
    for (std::string* text : {&answer, &output}) {
        for (char& letter : *text) {
            if (!rules.is_case_sensitive)
                letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
    }
    const bool agree =
        rules.is_space_sensitive ? answer == output : split_words(answer) == split_words(output);
    require_that(agree ? !difference : difference || rules.relative_tolerance,
                 "it agrees with comparing whole words");
}

void fuzz_archive(std::string_view bytes) {
    const fs::path root = fuzz_file("", "");
    const fs::path archive = fuzz_file("a.zip", bytes);
    ArchiveAllowance allowance{mebibyte, mebibyte, 100};
    unless_refused([&] { return unpack_archive(archive, root / "a/b", allowance); });
    uint64_t total = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
        if (entry == archive || entry == root / "a") continue;
        require_that(is_within(entry, root / "a/b"), "nothing is written outside");
        if (entry.is_symlink()) {
            std::error_code broken;
            const fs::path real =
                fs::weakly_canonical(entry.path().parent_path() / fs::read_symlink(entry), broken);
            require_that(broken || is_within(real, fs::canonical(root / "a/b")),
                         "no link leads outside");
            continue;
        }
        require_that(!entry.is_other(), "only files, folders and links are made");
        total += entry.is_regular_file() ? entry.file_size() : 0;
    }
    require_that(total <= mebibyte, "the allowance holds");
}

void fuzz_roster(std::string_view bytes) {
    const auto roster = unless_refused([&] { return read_roster(fuzz_file("roster.csv", bytes)); });
    const auto gradebook =
        roster ? unless_refused([&] { return Gradebook(*roster, "Week 1"); }) : std::nullopt;
    if (!gradebook) return;
    const Enrolment& first = roster->students.at(0);
    const std::string text = gradebook->to_csv({{{first.name, first.id}, 1}}, 2);
    require_that(is_valid_utf8(text), "a gradebook is UTF-8");
    // Canvas's has no row for a student without a new grade.
    const size_t kept = roster->kind == Roster::Kind::canvas ? 0 : roster->students.size();
    require_that(parse_csv(text, ',').size() > kept, "it loses no student");
}

/// A byte that chooses the kinds of file, the page, a form feed, and any source code.
void fuzz_statement(std::string_view bytes) {
    if (bytes.empty()) return;
    const auto choice = static_cast<unsigned char>(bytes[0]);
    const size_t end = bytes.find('\f', 1);
    const std::array sources{"a.py", "a.java", "a.cpp", "a.js", "a.go", "a.rs", "a.kt", "a.c"};
    const fs::path page =
        fuzz_file(choice % 2 == 0 ? "page.md" : "page.html", bytes.substr(1, end - 1));
    std::vector<fs::path> signatures;
    if (end != std::string_view::npos)
        signatures = {fuzz_file(sources.at(choice / 2U % sources.size()), bytes.substr(end + 1))};
    const auto suite = unless_refused([&] { return importer::import_statement(page, signatures); });
    require_that(!suite || Json::accept(suite->json), "an imported suite is JSON");
}

/// Loads a problem that has these files beside its settings, with all that verify would read. A
/// form feed ends each file of settings.
void fuzz_settings(std::initializer_list<const char*> settings, std::string_view bytes,
                   std::initializer_list<const char*> files) {
    const fs::path root = fuzz_file("", "");
    for (const char* file : files) fuzz_file(file, contains(file, ".yaml") ? "" : "1\r\n");
    for (const char* name : settings) {
        const std::string_view text = bytes.substr(0, bytes.find('\f'));
        bytes.remove_prefix(std::min(bytes.size(), text.size() + 1));
        if (!text.empty()) fuzz_file(name, text);
    }
    const auto problem = unless_refused([&] { return open_problem(root, built_in_languages()); });
    if (!problem) return;
    require_that(!problem->suite.cases.empty(), "a suite has cases");
    if (problem->package) {
        unless_refused([&] { return find_examples(*problem, built_in_languages()); });
        unless_refused([&] { return problem->package->read_checks(*problem); });
    }
    if (problem->generation) return;
    SolutionResult solution{
        .name = "a", .language = "c", .cases = {problem->suite.cases.size(), {Verdict::AC}}};
    total_up(solution, record_suite(problem->suite));
    require_that(solution.score == solution.max_score, "passing every case earns every point");
}

void fuzz_polygon(std::string_view bytes) {
    fuzz_settings({"problem.xml"}, bytes,
                  {"tests/01", "tests/01.a", "tests/02", "tests/02.a", "a.py"});
}

void fuzz_dmoj(std::string_view bytes) {
    fuzz_settings({"init.yml"}, bytes, {"1.in", "1.out", "a.py"});
}

void fuzz_generators(std::string_view bytes) {
    fuzz_settings(
        {"generators/generators.yaml"}, bytes,
        {"problem.yaml", "generators/g.py", "generators/1.in", "submissions/accepted/a.py"});
}

void fuzz_library_checker(std::string_view bytes) {
    fuzz_settings({"info.toml"}, bytes,
                  {"checker.cpp", "verifier.cpp", "gen/g.cpp", "gen/e_00.in", "sol/correct.cpp"});
}

void fuzz_cms(std::string_view bytes) {
    fuzz_settings(
        {"task.yaml", "gen/GEN"}, bytes,
        {"input/input0.txt", "output/output0.txt", "input/input1.txt", "output/output1.txt",
         "gen/generator.py", "gen/validator.py", "sol/solution.py"});
}

void fuzz_tps(std::string_view bytes) {
    fuzz_settings(
        {"problem.json", "subtasks.json", "solutions.json", "gen/data", "tests/mapping"}, bytes,
        {"gen/manual/1.in", "gen/gen.py", "tests/0-01.in", "tests/0-01.out", "checker/checker.py",
         "grader/py/grader.py", "validator/validator.py", "solution/model.py"});
}

void fuzz_adjustments(std::string_view bytes) {
    const auto adjustments = unless_refused([&] {
        return read_adjustments(fuzz_file("adjust.csv", bytes), {{"kim", "1"}}, nullptr);
    });
    for (const Adjustment& adjustment : adjustments.value_or(std::vector<Adjustment>()))
        require_that(adjustment.name == "kim" && std::isfinite(adjustment.points),
                     "an adjustment gives a student a number of points");
}

void fuzz_notebook(std::string_view bytes) {
    require_that(is_valid_utf8(code_in("a.ipynb", std::string(bytes))), "a script is UTF-8");
}

void fuzz_definitions(std::string_view bytes) {
    const fs::path file = fuzz_file("languages.json", bytes);
    const auto table =
        unless_refused([&] { return LanguageTable(GRADER_DEFINITIONS_FOLDER, {file}); });
    if (!table) return;
    for (const LanguageSpec& language : table->supported())
        require_that(table->find(language.id()) == &language && !language.toolchains.empty(),
                     "a language has its own id and a toolchain");
}

/// The package's YAML files in turn, with a bar between them.
void fuzz_package(std::string_view bytes) {
    const fs::path root = fuzz_file("", "");
    for (const std::string name :
         {"data/sample/1", "data/secret/a/1", "data/secret/a/2", "data/secret/b/c/1"}) {
        for (const char* extension : {".in", ".ans"}) fuzz_file(name + extension, "1");
    }
    for (const char* name : {"output_validators/v/a.py", "submissions/accepted/a.py",
                             "submissions/partially_accepted/b/a.c"})
        fuzz_file(name, "{{n}}");
    for (const char* name :
         {"problem.yaml", "submissions/submissions.yaml", "data/testdata.yaml",
          "data/secret/test_group.yaml", "data/secret/a/testdata.yaml",
          "data/secret/b/c/test_group.yaml", "data/secret/a/1.yaml", "domjudge-problem.ini"}) {
        const std::string_view text = bytes.substr(0, bytes.find('|'));
        bytes.remove_prefix(std::min(bytes.size(), text.size() + 1));
        fuzz_file(name, text);
    }
    const auto problem = unless_refused([&] { return open_problem(root, built_in_languages()); });
    const auto examples =
        problem ? unless_refused([&] { return find_examples(*problem, built_in_languages()); })
                : std::nullopt;
    if (!examples) return;
    Results results{record_suite(problem->suite), {}};
    for (const std::vector<Expectation>& expectations : examples->expectations) {
        SolutionResult solution{
            .name = std::to_string(results.solutions.size()),
            .language = "c",
            .cases = {{Verdict::AC}, {Verdict::AC}, {Verdict::WA}, {Verdict::AC}}};
        total_up(solution, results.suite);
        solution.expectation =
            check_expectations(expectations, {problem->package->standards, results.suite, solution,
                                              [](size_t, const std::string&) { return true; }});
        results.solutions.push_back(std::move(solution));
    }
    rate_solutions(results);
    const std::string saved = results_to_json(results_of_one_suite(std::move(results)));
    require_that(results_to_json(read_results(fuzz_file("results.json", saved))) == saved,
                 "its results load as themselves");
}

void fuzz_executable(std::string_view bytes) {
    const auto file = read_elf(ByteSource(bytes));
    require_that(file.has_value() == bytes.starts_with("\177ELF"), "its first bytes tell ELF");
}

void fuzz_evaluation_set(std::string_view bytes) {
    const fs::path file = fuzz_file("tasks.jsonl", bytes);
    EvaluationSet set;
    try {
        set = unless_refused([&] { return read_evaluation_set(file); }).value_or(set);
    } catch (const JudgeError&) {
        return;  // This machine lacks a library.
    }
    for (const auto& task : set) {
        for (const SampleForm form : {SampleForm::completion, SampleForm::solution}) {
            const SourceSet program = *task.second.submission_of(std::string(bytes), form).files;
            require_that(contains(program.files.at(program.entry), "end-of-tests-"),
                         "the end of its tests is marked");
        }
    }
}

/// A CLICS event feed, or else a file that CMS exported.
void fuzz_export(std::string_view bytes) {
    const fs::path root = fuzz_file("", "");
    const bool is_feed = bytes.starts_with('{');
    fuzz_file(is_feed ? "event-feed.ndjson" : "1.sum.py", bytes);
    if (is_feed) fuzz_file("submissions/1/a.py", "1");
    ProblemSet set{"c", true, {{.name = "sum", .label = "A"}}};
    set.problems[0].loaded =
        std::make_shared<LoadedProblem>(LoadedProblem{{.name = "", .task = {}, .limits = {{}}}});
    Workspace workspace;
    const ExportTarget target{set, built_in_languages().file_types(), workspace,
                              [](const SetProblem&) { return HandInRules(); }};
    const auto found = unless_refused([&] { return read_export(root, target).value(); });
    if (!found) return;
    const ContestLog& log = found->log.value();
    require_that(std::ssize(rank_teams(log, transformed(log.attempts, &Attempt::recorded))) ==
                     std::ranges::count(log.teams, false, &Team::is_hidden),
                 "each team that is not hidden has a rank");
    SetResults results{"c", true};
    results.contest = log;
    results.broken = {{"sum", "it is not judged"}};
    require_that(read_results(fuzz_file("results.json", results_to_json(results))).contest == log,
                 "its attempts are saved as they were read");
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
    static const std::map<std::string, FuzzTarget> table{{"suite", fuzz_suite},
                                                         {"samples", fuzz_samples},
                                                         {"reply", fuzz_reply},
                                                         {"results", fuzz_results},
                                                         {"best", fuzz_best},
                                                         {"journal", fuzz_journal},
                                                         {"tokens", fuzz_tokens},
                                                         {"package", fuzz_package},
                                                         {"archive", fuzz_archive},
                                                         {"roster", fuzz_roster},
                                                         {"statement", fuzz_statement},
                                                         {"evaluation_set", fuzz_evaluation_set},
                                                         {"polygon", fuzz_polygon},
                                                         {"dmoj", fuzz_dmoj},
                                                         {"definitions", fuzz_definitions},
                                                         {"executable", fuzz_executable},
                                                         {"generators", fuzz_generators},
                                                         {"library_checker", fuzz_library_checker},
                                                         {"cms", fuzz_cms},
                                                         {"tps", fuzz_tps},
                                                         {"adjustments", fuzz_adjustments},
                                                         {"notebook", fuzz_notebook},
                                                         {"export", fuzz_export}};
    return table;
}

}  // namespace grader
