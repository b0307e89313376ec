#include "formats/icpc/domjudge_promises.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "text/display.hpp"

#include "text/strings.hpp"

namespace grader {
namespace {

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

}  // namespace

bool is_domjudge_verdict(const std::string& word) {
    return outcome_named(word).has_value();
}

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

}  // namespace grader
