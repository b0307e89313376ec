#include "result/call_record.hpp"

#include <nlohmann/json.hpp>

#include "formats/json/callables.hpp"
#include "model/calls.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void remove_bounds(CallRules& rules) {
    for (ParameterRules& parameter : rules.parameters) parameter.bounds = {};
}

/// Bounds change no verdict, so they count for no digest.
template <class Called>
std::unique_ptr<TaskRecord> record_calls(Called task) {
    task.checkers.clear();
    auto record = std::make_unique<CallRecord>(std::move(task));
    CallRecord unbounded = *record;
    remove_bounds(unbounded.function.rules);
    if (unbounded.of_class) {
        remove_bounds(unbounded.of_class->constructor.rules);
        for (Method& method : unbounded.of_class->methods) remove_bounds(method.rules);
    }
    OrderedJson described;
    unbounded.describe(described);
    record->digest = described.dump();
    return record;
}

}  // namespace

CallRecord::CallRecord(FunctionTask task) : function(std::move(task)) {
    is_called = true;
}

CallRecord::CallRecord(ClassTask task)
    : CallRecord(FunctionTask{.signature = ClassTask::input_signature()}) {
    of_class = std::move(task);
}

void CallRecord::describe(OrderedJson& suite) const {
    if (of_class) describe_class(suite, *of_class);
    if (!of_class) describe_function(suite, function);
    suite["compare"] = comparison_to_json(function.comparison);
}

void CallRecord::keep_contents(CaseRecord& record, const Case& test) const {
    record.input.emplace();
    for (const Value& argument : test.call().arguments) {
        // A known problem bounds its inputs itself, and drawing one needs all of it.
        record.input->push_back(function.problem != nullptr ? KeptValue{argument} : keep(argument));
    }
    if (const Value* answer = stated_answer(test.call(), !checker_digest.empty()))
        record.expected = keep(*answer);
}

OrderedJson CallRecord::input_to_json(const KeptInput& input, std::vector<std::string>& cut) const {
    Array arguments;
    for (const KeptValue& argument : input) {
        if (argument.is_cut)
            cut.push_back("input." + function.signature.parameters[arguments.size()].name);
        arguments.push_back(argument.value);
    }
    return arguments_to_json(function.signature, arguments);
}

std::optional<KeptInput> CallRecord::read_input(const Fields& test) const {
    const auto fields = test.object("input");
    if (!fields) return std::nullopt;
    KeptInput input;
    for (const auto& [name, type] : function.signature.parameters) {
        fields->require(name);
        input.push_back(
            read_kept(*fields, name, type, test, "input." + name).value_or(KeptValue()));
    }
    return input;
}

std::optional<KeptValue> CallRecord::read_answer(const Fields& test, const std::string& key) const {
    return read_kept(test, key, function.answer_type(), test, key);
}

std::string CallRecord::input_text(const KeptInput& input) const {
    std::vector<std::string> lines;
    for (const KeptValue& argument : input)
        lines.push_back(function.signature.parameters[lines.size()].name + ": " +
                        to_string(argument));
    return join(lines, "\n");
}

std::unique_ptr<TaskRecord> record_kind(const FunctionTask& task, const Suite& /*suite*/) {
    return record_calls(task);
}

std::unique_ptr<TaskRecord> record_kind(const ClassTask& task, const Suite& /*suite*/) {
    return record_calls(task);
}

std::unique_ptr<TaskRecord> read_call_record(const Fields& suite) {
    if (auto own = read_class(suite)) return std::make_unique<CallRecord>(std::move(*own));
    auto function = read_function(suite);
    return function ? std::make_unique<CallRecord>(std::move(*function)) : nullptr;
}

}  // namespace grader
