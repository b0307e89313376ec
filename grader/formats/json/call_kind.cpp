#include <nlohmann/json.hpp>

#include "formats/json/call_values.hpp"
#include "formats/json/callables.hpp"
#include "formats/json/checkers.hpp"
#include "formats/json/kinds.hpp"
#include "model/calls.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The arguments stand under `input`, or, in a known problem's short form, in the case itself.
std::optional<Array> read_case_input(const Fields& fields, const FunctionTask& task) {
    std::vector<std::string> keys{"name", "group", "hidden", "input", "expected"};
    bool is_short = false;
    for (const Parameter& parameter : task.signature.parameters) {
        if (task.problem == nullptr) break;
        keys.push_back(parameter.name);
        if (fields.find(parameter.name) == nullptr) continue;
        is_short = true;
        if (fields.find("input") != nullptr)
            fields.fault(parameter.name, "cannot stand beside \"input\"");
    }
    fields.allow_only(keys);
    if (is_short) return read_arguments(fields, task);

    fields.require("input");
    const auto input = fields.object("input");
    if (!input) return std::nullopt;
    keys.clear();
    for (const Parameter& parameter : task.signature.parameters) keys.push_back(parameter.name);
    input->allow_only(keys);
    return read_arguments(*input, task);
}

std::optional<Array> read_case_input(const Fields& fields, const ClassTask& task) {
    fields.allow_only({"name", "group", "hidden", "input", "expected"});
    fields.require("input");
    const auto input = fields.object("input");
    return input ? read_calls(*input, task) : std::nullopt;
}

std::optional<Value> read_expected(const Fields& fields, const FunctionTask& task,
                                   const std::optional<Array>& /*input*/) {
    try {
        return conform_answer(value_from_json(*fields.find("expected")), task.answer_type(),
                              task.rules, task.nodes);
    } catch (const Misfit& misfit) {
        fields.fault("expected", misfit.what());
        return std::nullopt;
    }
}

std::optional<Value> read_expected(const Fields& fields, const ClassTask& task,
                                   const std::optional<Array>& input) {
    return input ? read_results_of_calls(fields, task, *input) : std::nullopt;
}

/// `may_be_null` says whether null is an answer, and not the lack of one.
template <class Called>
BodyReader read_cases_of(Called called, bool may_be_null, const KindSource& source) {
    called.checkers = read_checker_function(source.suite, source.folder);
    const Called& task = std::get<Called>(source.file.task.emplace(Task{std::move(called)}).kind);
    return
        [&task, may_be_null, wants_answers = source.options.needs_answers](const Fields& fields) {
            const bool needs_answer = wants_answers && task.checkers.empty();
            std::optional<Array> input = read_case_input(fields, task);
            std::optional<Value> answer;
            const Json* expected = fields.find("expected");
            if (expected != nullptr && (needs_answer || may_be_null || !expected->is_null())) {
                answer = read_expected(fields, task, input);
            } else if (needs_answer) {
                fields.require("expected");
            } else if (wants_answers) {
                // A case with no answer at all would accept anything, without asking the checker.
                answer = Value{Null()};
            }
            return CallCase{std::move(input).value_or(Array()), std::move(answer)};
        };
}

std::optional<FunctionTask> read_known_function(const Fields& suite, const Problems& problems) {
    const auto name = suite.text("problem");
    if (!name && suite.has("problem")) return std::nullopt;
    const Problem* problem = name ? find_problem(problems, *name) : problems.at(0);
    if (problem == nullptr) {
        std::vector<std::string> names;
        for (const Problem* known : problems) names.emplace_back(known->name());
        suite.fault("problem", "unknown problem \"" + shortened(name.value()) + "\"; use " +
                                   join(names, ", ") + ", or describe yours under \"function\"");
        return std::nullopt;
    }
    const Signature& signature = problem->signature();
    return FunctionTask{problem, signature, read_comparison(suite, signature.returns.is_array())};
}

BodyWriter call_writer(const Signature& signature, bool has_checker) {
    return [&signature, has_checker](OrderedJson& json, const Case& test) {
        json["input"] = arguments_to_json(signature, test.call().arguments);
        if (const Value* answer = stated_answer(test.call(), has_checker))
            json["expected"] = value_to_json(*answer);
    };
}

}  // namespace

BodyReader read_call_kind(const KindSource& source) {
    const Fields& suite = source.suite;
    for (const char* key : {"function", "class", "nodes"}) {
        if (suite.has(key) && suite.has("problem"))
            suite.fault(key, "cannot stand beside \"problem\"");
    }
    if (suite.has("class")) {
        if (suite.has("function")) suite.fault("class", "cannot stand beside \"function\"");
        auto own = read_class(suite);
        return own ? read_cases_of(std::move(*own), false, source) : nullptr;
    }
    auto function = suite.has("function") ? read_function(suite)
                                          : read_known_function(suite, source.options.problems);
    if (!function) return nullptr;
    const Type answer = function->answer_type();
    return read_cases_of(std::move(*function), answer.holds_nodes() && !answer.is_array(), source);
}

BodyWriter describe_kind(OrderedJson& json, const FunctionTask& task, const Suite& /*suite*/,
                         const fs::path& /*folder*/) {
    if (task.problem != nullptr) json["problem"] = task.problem->name();
    if (task.problem == nullptr) describe_function(json, task);
    if (task.comparison != Comparison()) json["compare"] = comparison_to_json(task.comparison);
    return call_writer(task.signature, !task.checkers.empty());
}

BodyWriter describe_kind(OrderedJson& json, const ClassTask& task, const Suite& /*suite*/,
                         const fs::path& /*folder*/) {
    describe_class(json, task);
    return call_writer(ClassTask::input_signature(), !task.checkers.empty());
}

}  // namespace grader
