#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "formats/data_files.hpp"
#include "formats/icpc/package.hpp"
#include "formats/icpc/programs.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

std::optional<Expectation> expectation_of_folder(const std::string& folder, bool is_legacy) {
    const VerdictSet any = Expectation().permitted;
    const auto expectation = [&](const VerdictSet& permitted, const VerdictSet& required) {
        // The legacy format leaves room in the time limit for the accepted ones alone.
        return Expectation{.permitted = permitted,
                           .required = required,
                           .may_bound_time_limit = !is_legacy || folder != "wrong_answer"};
    };
    if (folder == "accepted") return expectation({"AC"}, any);
    if (folder == "wrong_answer") return expectation({"AC", "WA"}, {"WA"});
    if (folder == "time_limit_exceeded")
        return expectation(is_legacy ? VerdictSet{"AC", "WA", "TLE"} : VerdictSet{"AC", "TLE"},
                           {"TLE"});
    if (folder == "run_time_error")
        return expectation(is_legacy ? any : VerdictSet{"AC", "RTE"}, {"RTE"});
    if (folder == "rejected") return expectation(any, {"WA", "TLE", "RTE"});
    if (folder == "brute_force") return expectation({"AC", "TLE", "RTE"}, {"TLE", "RTE"});
    if (folder == "partially_accepted") return Expectation{.is_partial = true};
    return std::nullopt;
}

std::string plain_spelling(const std::string& word) {
    return replace_all(in_lowercase(word), "_", "-");
}

/// Nothing if it is no verdict.
std::optional<std::string> outcome_named(const std::string& word) {
    static const std::map<std::string, std::string> outcomes{
        {"accepted", "AC"},         {"correct", "AC"},         {"wrong-answer", "WA"},
        {"no-output", "NO-OUTPUT"}, {"timelimit", "TLE"},      {"time-limit-exceeded", "TLE"},
        {"run-error", "RTE"},       {"run-time-error", "RTE"}, {"memory-limit", "MLE"},
        {"output-limit", "OLE"},    {"compiler-error", "CE"}};
    const auto found = outcomes.find(plain_spelling(word));
    return found != outcomes.end() ? std::optional(found->second) : std::nullopt;
}

/// The list after the first tag in any of its files, without the end of a comment. DOMjudge takes
/// @EXPECTED_SCORE@ for the same tag, unless a number follows it.
std::optional<std::string> tagged_results(const Example& example) {
    static const RE2 pattern(R"((?i)@EXPECTED_(?:RESULTS|SCORE)@:[ \t]*([a-z][\w ,\t-]*\w))",
                             RE2::Latin1);
    for (const auto& file : example.program.files) {
        if (std::string text; RE2::PartialMatch(file.second, pattern, &text)) return text;
    }
    return std::nullopt;
}

VerdictSet outcomes_in(const std::string& list, const Example& example) {
    VerdictSet outcomes;
    for (const std::string& word : split_words(replace_all(list, ",", " "))) {
        if (plain_spelling(word) == "check-manually") return {};
        const auto outcome = outcome_named(word);
        if (!outcome)
            spdlog::warn("{}: @EXPECTED_RESULTS@ names {}, which is no verdict",
                         printable(example.name), printable(shortened(word)));
        // A slip of the pen must not leave it with no promise.
        outcomes.insert(outcome.value_or(shortened(word)));
    }
    return outcomes;
}

/// What DOMjudge reads beyond the package format: folders named for any of its verdicts, and the
/// tag @EXPECTED_RESULTS@ in a submission's files.
std::optional<Expectation> domjudge_promise(const Example& example, const std::string& folder) {
    static const std::set<std::string> formats_own{"accepted", "wrong_answer",
                                                   "time_limit_exceeded", "run_time_error"};
    if (formats_own.contains(folder)) return std::nullopt;
    const std::optional<std::string> results = tagged_results(example);
    VerdictSet outcomes = results ? outcomes_in(*results, example) : VerdictSet();
    if (const auto named = outcome_named(folder); named && (!results || outcomes.contains(*named)))
        outcomes = {*named};
    if (outcomes.empty()) return std::nullopt;
    if (outcomes == VerdictSet{"AC"})
        return Expectation{.permitted = {"AC"}, .required = Expectation().required};
    return Expectation{.outcomes = outcomes};
}

void warn_if_misspelt(const std::string& folder) {
    const auto nearest =
        nearest_word(folder,
                     {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error",
                      "rejected", "brute_force", "partially_accepted"},
                     3);
    if (nearest && *nearest != folder && !outcome_named(folder))
        spdlog::warn("submissions/{} promises nothing; did you mean {}?", printable(folder),
                     *nearest);
}

void read_verdict_set(const Fields& fields, const std::string& key, VerdictSet& verdicts) {
    const auto words = fields.words(key);
    if (words) verdicts = {words->begin(), words->end()};
    for (const std::string& word : verdicts) {
        if (!Expectation().permitted.contains(word))
            fields.fault(key, "\"" + word + "\" is not one of AC, WA, TLE, RTE");
    }
}

/// Returns whether `fields` promise anything.
bool read_expectation(const Fields& fields, Expectation& expectation) {
    fields.warn_of_misspellings({"permitted", "required", "score", "message", "use_for_time_limit",
                                 "entrypoint", "language"});
    read_verdict_set(fields, "permitted", expectation.permitted);
    read_verdict_set(fields, "required", expectation.required);
    expectation.message = fields.text("message").value_or("");
    if (const auto words = fields.words("score")) {
        const bool fits = words->size() == 1 || words->size() == 2;
        const auto least = fits ? parse_decimal(words->front()) : std::nullopt;
        const auto most = fits ? parse_decimal(words->back()) : std::nullopt;
        if (least && most) expectation.score = {*least, *most};
        if (!least || !most) fields.fault("score", "must be a number, or a list of two");
    }
    const auto use = fields.text("use_for_time_limit");
    if (use == "lower") expectation.permitted.erase("TLE");
    if (use == "upper") expectation.required = {"TLE"};
    const bool is_bound = use == "lower" || use == "upper";
    if (use)
        expectation.may_bound_time_limit = is_bound || fields.flag("use_for_time_limit") != false;
    return fields.has("permitted") || fields.has("required") || expectation.score ||
           !expectation.message.empty() || is_bound;
}

/// One entry of submissions.yaml.
struct ExampleRule {
    std::string pattern;
    std::vector<Expectation> expectations = {};
    std::optional<std::string> language = {};
    std::optional<std::string> entry = {};
    bool is_used = false;
};

std::vector<ExampleRule> read_example_rules(const Fields& file, bool is_legacy) {
    std::vector<ExampleRule> rules;
    for (const std::string& pattern : file.keys()) {
        const Fields fields = file.map(pattern);
        ExampleRule rule{pattern, {}, fields.text("language"), fields.text("entrypoint")};
        // An entry for a folder changes that folder's own promise. Any other adds to it.
        const std::optional<Expectation> usual = expectation_of_folder(pattern, is_legacy);
        if (Expectation whole = usual.value_or(Expectation());
            read_expectation(fields, whole) || usual)
            rule.expectations.push_back(whole);
        for (const std::string& cases : fields.keys()) {
            if (cases == "authors" || !fields.holds_map(cases)) continue;
            if (Expectation part{cases}; read_expectation(fields.map(cases), part))
                rule.expectations.push_back(part);
        }
        rules.push_back(std::move(rule));
    }
    return rules;
}

void apply_rules(Example& example, const std::string& folder, std::vector<ExampleRule>& rules,
                 bool is_legacy) {
    std::optional<Expectation> usual = expectation_of_folder(folder, is_legacy);
    for (ExampleRule& rule : rules) {
        if (!path_pattern_matches(rule.pattern, example.name)) continue;
        rule.is_used = true;
        if (rule.pattern == folder) usual.reset();
        append(example.expectations, rule.expectations);
        example.language = rule.language.value_or(example.language);
        if (rule.entry && example.program.is_folder) example.program.entry = *rule.entry;
    }
    if (const auto own = domjudge_promise(example, folder))
        example.expectations.insert(example.expectations.begin(), *own);
    if (usual) example.expectations.insert(example.expectations.begin(), *usual);
}

}  // namespace

std::vector<Example> read_icpc_examples(const IcpcSettings& settings,
                                        const LoadedProblem& problem) {
    const fs::path& root = problem.origin.link_root.value();
    const fs::path submissions = problem.origin.folder.value() / "submissions";
    if (!is_existing_folder(submissions)) return {};
    require_usable(submissions, root);
    Faults faults("the package");
    std::vector<ExampleRule> rules = read_example_rules(
        read_settings_file(submissions / "submissions.yaml", root, settings.constants, faults),
        settings.is_legacy);
    std::vector<Example> examples;
    const auto add = [&](const fs::path& path, const fs::path& folder) {
        faults.attempt([&] {
            require_usable(path.parent_path(), root);
            examples.push_back({escape_invalid_utf8((folder / path.filename()).string()),
                                read_program(path, settings.constants, root)});
            apply_rules(examples.back(), folder.string(), rules, settings.is_legacy);
        });
    };
    for (const fs::path& folder : list_folder(submissions)) {
        if (!is_existing_folder(folder)) {
            add(folder, {});
            continue;
        }
        warn_if_misspelt(folder.filename());
        for (const fs::path& path : list_folder(folder)) {
            if (!is_set_aside(path)) add(path, folder.filename());
        }
    }
    faults.throw_if_any();
    for (const ExampleRule& rule : rules) {
        if (!rule.is_used && !expectation_of_folder(rule.pattern, settings.is_legacy))
            spdlog::warn("submissions.yaml: no submission matches {}", printable(rule.pattern));
    }
    return examples;
}

}  // namespace grader
