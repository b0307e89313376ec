// Runs a function or a class on one case, and has its answer compared or checked. Where the case
// has no answer, any of the right type is accepted.

#include <algorithm>
#include <map>

#include "check/compare.hpp"
#include "check/function_checker.hpp"
#include "judge/call_reply.hpp"
#include "judge/call_request.hpp"
#include "judge/kind_judge.hpp"
#include "value/placeholder.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

Outcome call(Runner& runner, const CallRequest& request, const CaseLimits& limits) {
    return runner.start({request.bytes, limits.bounds})->wait();
}

void add_links(std::vector<size_t>& links, const Value& value) {
    if (const auto* link = value.get_if<int64_t>()) links.push_back(static_cast<size_t>(*link));
    if (!value.is_array()) return;
    for (const Value& item : Items(value)) add_links(links, item);
}

/// Whether two links lead to one ListNode among these arguments, as in a cycle.
bool shares_list_node(const Signature& signature, const CallRules& rules, const NodeTypes& types,
                      const Array& arguments) {
    Graph graph;
    const Array passed = link_arguments(signature, rules, types, arguments, graph);
    std::vector<size_t> links;
    auto argument = passed.begin();
    for (size_t index = 0; index < signature.parameters.size(); ++index) {
        if (rules.of(index).tail_of) continue;
        if (signature.parameters[index].type.holds_nodes()) add_links(links, *argument);
        ++argument;
    }
    for (const GraphNode& node : graph) {
        for (size_t field = 0; field < node.fields.size(); ++field) {
            if (types[node.type].shape.fields[field].type.holds_nodes())
                add_links(links, node.fields[field]);
        }
    }
    std::vector<bool> is_reached(graph.size());
    for (const size_t link : links) {
        if (is_reached[link] && types[graph[link].type].shape.name == "ListNode") return true;
        is_reached[link] = true;
    }
    return false;
}

/// Rust's driver says so of an input that its boxes cannot hold, and so may any solution.
bool claims_shared_node(const Solution& solution, const Outcome& outcome) {
    return solution.language() == "rust" && outcome.reply &&
           outcome.reply->kind == ReplyKind::cannot_judge;
}

constexpr const char* shared_node_obstacle =
    "Rust's type for ListNode cannot hold this input: a node has one owner, and here two links "
    "lead to it, as in a cycle";

/// Of each array in `answer`, in the order in which they start.
void append_lengths(std::string& request, const Value& answer, size_t depth) {
    if (depth == 0) return;
    wire::put_tagged(request, wire::integer, static_cast<int64_t>(Items(answer).size()));
    for (const Value& item : Items(answer)) append_lengths(request, item, depth - 1);
}

/// What the calls that a `result_of` names have returned, by call.
using PassedResults = std::map<size_t, Value>;

bool awaits_result(const Call& call) {
    return std::ranges::any_of(call.arguments, [](const Value& argument) {
        return referenced_call(argument).has_value();
    });
}

void pass_results(std::vector<Call>& calls, const Array& results, PassedResults& passed) {
    for (Call& later : calls) {
        for (Value& argument : later.arguments) {
            const auto source = referenced_call(argument);
            if (source && *source < results.size()) argument = passed[*source] = results[*source];
        }
    }
}

/// The later calls were given what an earlier run returned, which is only fair if every run does.
void require_same_results(const Ruling& again, const PassedResults& passed) {
    if (!again.answer) return;
    for (const auto& [index, result] : passed) {
        if (again.answer->get<Array>().at(index) == result) continue;
        throw JudgeError(
            "call " + std::to_string(index) +
            " returns something else each time that it is run, so its result cannot be passed on");
    }
}

/// What the judges of a function and of a class share.
class CallJudge : public KindJudge {
public:
    CallJudge(const Solution& solution, const JudgeContext& context)
        : solution_(solution), checkers_(context.checkers) {}

protected:
    const Solution& solution_;
    const CheckerPrograms& checkers_;

    FunctionChecker& checker() { return checker_ ? *checker_ : checker_.emplace(*checkers_.at(0)); }

private:
    std::optional<FunctionChecker> checker_;
};

class FunctionJudge final : public CallJudge {
public:
    FunctionJudge(const FunctionTask& task, const Solution& solution, const JudgeContext& context)
        : CallJudge(solution, context), task_(task) {}

    Ruling judge(Runner& runner, const Case& whole, CaseLimits limits) override {
        const CallCase& test = whole.call();
        CallRequest request = make_request(task_, test.arguments);
        if (solution_.needs_answer_lengths()) {
            if (!test.answer)
                throw JudgeError(
                    "the function returns an array without its length, so it can only be judged "
                    "against an expected answer; give it a last parameter, int* returnSize, and "
                    "store the length there");
            append_lengths(request.bytes, *test.answer, task_.answer_type().depth());
        }
        Outcome outcome = call(runner, request, limits);
        if (claims_shared_node(solution_, outcome) &&
            shares_list_node(task_.signature, task_.rules, task_.nodes, test.arguments))
            outcome.obstacle = shared_node_obstacle;
        return rule_on_call(std::move(outcome), limits, [&](Value reply) -> Assessment {
            Value answer = read_answer(task_, std::move(reply), request.given);
            if (!test.answer) return {{}, std::move(answer)};
            Opinion opinion =
                checkers_.empty()
                    ? opinion_of(
                          with_other_answers(find_difference(*test.answer, answer, task_.comparison,
                                                             task_.answer_type().depth()),
                                             task_.rules))
                    : checker().check(task_.signature, test.arguments, *test.answer, answer);
            return {std::move(opinion), std::move(answer)};
        });
    }

private:
    const FunctionTask& task_;
};

class ClassJudge final : public CallJudge {
public:
    ClassJudge(const ClassTask& task, const Solution& solution, const JudgeContext& context)
        : CallJudge(solution, context), task_(task) {}

    Ruling judge(Runner& runner, const Case& whole, CaseLimits limits) override {
        const CallCase& test = whole.call();
        std::vector<Call> calls = calls_of(task_, test.arguments);
        PassedResults passed;
        for (size_t count = 0, succeeded = 0;; succeeded = count) {
            count = static_cast<size_t>(std::ranges::find_if(calls, awaits_result) - calls.begin());
            Ruling ruling =
                run_calls(runner, calls, count, test.answer ? &*test.answer : nullptr, limits);
            const Verdict verdict = ruling.result.verdict;
            if (verdict == Verdict::AC && count < calls.size()) {
                pass_results(calls, ruling.answer.value().get<Array>(), passed);
                continue;
            }
            if (!passed.empty() && (verdict == Verdict::WA || verdict == Verdict::RE)) {
                require_same_results(run_calls(runner, calls, succeeded, nullptr, limits), passed);
            }
            // Another right solution would have passed on something else.
            for (const auto& entry : verdict == Verdict::AC ? passed : PassedResults())
                std::get<Array>(ruling.answer.value().data)[entry.first] = any_result();
            return ruling;
        }
    }

private:
    const ClassTask& task_;

    /// Makes the first `count` calls.
    Ruling run_calls(Runner& runner, const std::vector<Call>& calls, size_t count,
                     const Value* expected, const CaseLimits& limits) {
        const auto made = std::span(calls).first(count);
        const CallRequest request = make_request(task_, made);
        Outcome outcome = call(runner, request, limits);
        if (claims_shared_node(solution_, outcome) &&
            std::ranges::any_of(made, [&](const Call& one) {
                return shares_list_node(one.method->signature, one.method->rules, task_.nodes,
                                        one.arguments);
            }))
            outcome.obstacle = shared_node_obstacle;
        return rule_on_call(std::move(outcome), limits, [&](Value reply) -> Assessment {
            CallResults results = read_call_results(task_, made, std::move(reply), request.given);
            auto difference = expected != nullptr && checkers_.empty()
                                  ? find_differing_call(calls, *expected, results.values)
                                  : std::nullopt;
            if (results.misfit)
                return {opinion_of(difference.value_or(call_prefix(calls, results.values.size()) +
                                                       results.misfit->about("answer")))};
            Assessment assessment{opinion_of(difference), Value{std::move(results.values)}};
            if (expected != nullptr && !checkers_.empty() && count == calls.size())
                assessment.opinion =
                    checker().check(ClassTask::input_signature(), case_arguments_of(calls),
                                    *expected, *assessment.answer);
            return assessment;
        });
    }
};

}  // namespace

std::unique_ptr<KindJudge> make_judge(const FunctionTask& task, const Solution& solution,
                                      const JudgeContext& context) {
    return std::make_unique<FunctionJudge>(task, solution, context);
}

std::unique_ptr<KindJudge> make_judge(const ClassTask& task, const Solution& solution,
                                      const JudgeContext& context) {
    return std::make_unique<ClassJudge>(task, solution, context);
}

}  // namespace grader
