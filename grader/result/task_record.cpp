#include "result/task_record.hpp"

#include <nlohmann/json.hpp>

#include "formats/json/callables.hpp"
#include "launch/runner.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

std::string digest_of_checkers(const std::vector<Checker>& checkers) {
    Array parts;
    for (const Checker& checker : checkers) {
        parts.insert(parts.end(), {{digest_of(checker.program)},
                                   {static_cast<int64_t>(checker.protocol)},
                                   {checker.is_interactive}});
        if (checker.arguments) parts.push_back({to_array(*checker.arguments)});
        if (!checker.compile_flags.empty()) parts.push_back({to_array(checker.compile_flags)});
        if (checker.gives_percent) parts.push_back({"percent"});
    }
    return parts.empty() ? "" : digest_of(encode(parts));
}

/// `owner` lists under "cut" the members, by `label`, that hold only the start of a value's text.
/// Without a type, any array will do.
std::optional<KeptValue> read_kept(const Fields& fields, const std::string& key,
                                   const std::optional<Type>& type, const Fields& owner,
                                   const std::string& label) {
    const Json* cut = owner.find("cut");
    const bool is_cut = cut != nullptr && std::find(cut->begin(), cut->end(), label) != cut->end();
    if (is_cut || type) {
        auto value = fields.value(key, is_cut ? Type{Scalar::string} : *type);
        return value ? std::optional(KeptValue{std::move(*value), is_cut}) : std::nullopt;
    }
    const Json* member = fields.find(key);
    if (member != nullptr && member->is_array()) return KeptValue{value_from_json(*member)};
    if (member != nullptr) fields.fault(key, json_misfit(*member, "an array"));
    return std::nullopt;
}

std::optional<KeptInput> read_kept_input(const Fields& test, const Signature& signature) {
    const auto fields = test.object("input");
    if (!fields) return std::nullopt;
    KeptInput input;
    for (const auto& [name, type] : signature.parameters) {
        fields->require(name);
        input.push_back(read_kept(*fields, name,
                                  type.is_void() ? std::nullopt : std::optional(type), test,
                                  "input." + name)
                            .value_or(KeptValue()));
    }
    return input;
}

OrderedJson kept_input_to_json(const Signature& signature, const KeptInput& input,
                               std::vector<std::string>& cut) {
    Array arguments;
    for (const KeptValue& argument : input) {
        if (argument.is_cut) cut.push_back("input." + signature.parameters[arguments.size()].name);
        arguments.push_back(argument.value);
    }
    return arguments_to_json(signature, arguments);
}

std::string kept_input_text(const Signature& signature, const KeptInput& input) {
    std::vector<std::string> lines;
    for (const KeptValue& argument : input)
        lines.push_back(signature.parameters[lines.size()].name + ": " + to_string(argument));
    return join(lines, "\n");
}

/// Bounds change no verdict, so they count for no digest.
CallRules without_bounds(CallRules rules) {
    for (ParameterRules& parameter : rules.parameters) parameter.bounds = {};
    if (std::ranges::count(rules.parameters, ParameterRules()) == std::ssize(rules.parameters))
        rules.parameters.clear();
    return rules;
}

}  // namespace

std::string to_string(const KeptValue& kept, size_t max_bytes) {
    return kept.is_cut ? kept.value.get<std::string>() : to_string(kept.value, max_bytes);
}

KeptValue keep(const Value& value) {
    // Cut a little short, so that the text and its ellipsis stay within the bound.
    std::string text = to_string(value, max_kept_bytes - 3);
    if (!text.ends_with("…")) return {value};
    return {{std::move(text)}, true};
}

TaskRecord record_task(const Task& task) {
    return visit_kind(
        task.kind,
        [](const FunctionTask& function) -> TaskRecord {
            return FunctionRecord{function.signature, function.comparison, function.rules,
                                  function.nodes, digest_of_checkers(function.checkers)};
        },
        [](const ClassTask& own) -> TaskRecord {
            return ClassRecord{{own.constructor, own.methods, own.nodes},
                               digest_of_checkers(own.checkers)};
        },
        [&](const ProgramTask& program) -> TaskRecord {
            return ProgramRecord{task.is_interactive(), digest_of_checkers(program.checkers)};
        });
}

std::string FunctionRecord::digest(const std::string& task_rules,
                                   const std::string& imports) const {
    const Array compared{{static_cast<int64_t>(comparison.kind)}, {comparison.tolerance}};
    // Left out where there is nothing to say, so that stored results keep their digests.
    OrderedJson further;
    if (const CallRules own = without_bounds(rules); own != CallRules() || !nodes.empty())
        describe_function(further, signature, own, nodes);
    return digest_of_fields(
        {{"function", to_string(signature) + (further.is_null() ? "" : further.dump())},
         {"compare", encode(compared) + task_rules + checker_digest},
         {"imports", imports}});
}

void FunctionRecord::describe(OrderedJson& suite) const {
    describe_function(suite, signature, rules, nodes);
    suite["compare"] = comparison_to_json(comparison);
    if (!checker_digest.empty()) suite["checker"] = checker_digest;
}

OrderedJson FunctionRecord::input_to_json(const KeptInput& input,
                                          std::vector<std::string>& cut) const {
    return kept_input_to_json(signature, input, cut);
}

std::optional<KeptInput> FunctionRecord::read_input(const Fields& test) const {
    return read_kept_input(test, signature);
}

std::optional<KeptValue> FunctionRecord::read_answer(const Fields& test,
                                                     const std::string& key) const {
    return read_kept(test, key, rules.answer_type(signature), test, key);
}

std::string FunctionRecord::input_text(const KeptInput& input) const {
    return kept_input_text(signature, input);
}

std::string ClassRecord::digest(const std::string& task_rules, const std::string& imports) const {
    ClassTask judged = task;
    judged.constructor.rules = without_bounds(judged.constructor.rules);
    for (Method& method : judged.methods) method.rules = without_bounds(method.rules);
    OrderedJson json;
    describe_class(json, judged);
    return digest_of_fields(
        {{"class", json.dump()}, {"checker", checker_digest + task_rules}, {"imports", imports}});
}

void ClassRecord::describe(OrderedJson& suite) const {
    describe_class(suite, task);
    suite["compare"] = comparison_to_json({});
    if (!checker_digest.empty()) suite["checker"] = checker_digest;
}

OrderedJson ClassRecord::input_to_json(const KeptInput& input, std::vector<std::string>& cut) {
    return kept_input_to_json(ClassTask::input_signature(), input, cut);
}

std::optional<KeptInput> ClassRecord::read_input(const Fields& test) {
    return read_kept_input(test, ClassTask::input_signature());
}

std::optional<KeptValue> ClassRecord::read_answer(const Fields& test, const std::string& key) {
    return read_kept(test, key, std::nullopt, test, key);
}

std::string ClassRecord::input_text(const KeptInput& input) {
    return kept_input_text(ClassTask::input_signature(), input);
}

std::string ProgramRecord::digest(const std::string& rules, const std::string& imports) const {
    return digest_of_fields({{"checker", checker_digest + rules}, {"imports", imports}});
}

void ProgramRecord::describe(OrderedJson& suite) const {
    suite["compare"] = is_interactive           ? "interactor"
                       : checker_digest.empty() ? comparison
                                                : "checker";
    suite["io"] = "stdio";
    if (!checker_digest.empty()) suite["checker"] = checker_digest;
}

OrderedJson ProgramRecord::input_to_json(const KeptInput& input, std::vector<std::string>& cut) {
    if (input.at(0).is_cut) cut.emplace_back("input");
    return value_to_json(input[0].value);
}

std::optional<KeptInput> ProgramRecord::read_input(const Fields& test) {
    auto text = read_kept(test, "input", Scalar::string, test, "input");
    return text ? std::optional(KeptInput{std::move(*text)}) : std::nullopt;
}

std::optional<KeptValue> ProgramRecord::read_answer(const Fields& test, const std::string& key) {
    return key == "actual" ? std::nullopt : read_kept(test, key, Scalar::string, test, key);
}

}  // namespace grader
