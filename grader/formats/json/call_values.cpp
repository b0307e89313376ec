#include "formats/json/call_values.hpp"

#include <spdlog/fmt/fmt.h>
#include <nlohmann/json.hpp>

#include "model/calls.hpp"
#include "os/lists.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "value/placeholder.hpp"

namespace grader {
namespace {

/// The member `key`, which must have an item for each call.
std::optional<Value> read_one_for_each(const Fields& owner, const std::string& key, size_t calls) {
    const Json* member = owner.find(key);
    if (member == nullptr) return std::nullopt;
    Value items = value_from_json(*member);
    if (items.is_array() && Items(items).size() == calls) return items;
    owner.fault(key, items.is_array()
                         ? fmt::format("has {}, for {}", count_of(Items(items).size(), "item"),
                                       count_of(calls, "call"))
                         : json_misfit(*member, "an array"));
    return std::nullopt;
}

const Method& method_named(const std::string& name, const ClassTask& task, bool is_first) {
    const std::string& class_name = task.constructor.signature.name;
    if (is_first && name == class_name) return task.constructor;
    if (is_first)
        throw Misfit(fmt::format(R"(is "{}", but the first call makes the object, and is "{}")",
                                 shortened(name), class_name));
    if (const Method* method = find_method(task, name)) return *method;
    const auto names =
        transformed(task.methods, [](const auto& method) { return method.signature.name; });
    throw Misfit(fmt::format(R"(is "{}", which is no method; use {})", shortened(name),
                             shortened(join(names, ", "))));
}

void conform_argument(Value& argument, const Type& type, const std::vector<Call>& earlier) {
    const auto source = referenced_call(argument);
    if (!source) {
        if (const auto fault = conform(argument, type)) throw Misfit(*fault);
    } else if (*source >= earlier.size()) {
        throw Misfit("is the result of a call that does not come before it");
    } else if (const Method& method = *earlier[*source].method;
               method.signature.returns != type || method.rules.notation) {
        throw Misfit(fmt::format("is the result of {}, which cannot be passed as {}",
                                 method.signature.name, to_string(type)));
    }
}

Call read_call(const Method& method, const Value& written, const std::vector<Call>& earlier,
               const NodeTypes& nodes) {
    const std::vector<Parameter>& parameters = method.signature.parameters;
    // LeetCode's older statements write this for no arguments.
    if (parameters.empty() && written == Value{Array{{Null()}}}) return {&method};
    if (!written.is_array() || Items(written).size() != parameters.size()) {
        constexpr size_t shown_bytes = 60;
        throw Misfit(fmt::format("is {}, but {} takes an array of {}",
                                 to_string(written, shown_bytes), method.signature.name,
                                 count_of(parameters.size(), "argument")));
    }
    Call call{&method};
    bool is_known = true;
    for (Value argument : Items(written)) {
        const size_t index = call.arguments.size();
        try {
            conform_argument(argument, parameters[index].type, earlier);
        } catch (const Misfit& misfit) {
            throw misfit.within(index);
        }
        is_known = is_known && !referenced_call(argument);
        call.arguments.push_back(std::move(argument));
    }
    try {
        Graph graph;
        if (is_known && !nodes.empty())
            link_arguments(method.signature, method.rules, nodes, call.arguments, graph);
    } catch (const ArgumentMisfit& misfit) {
        throw misfit.within(misfit.parameter);
    }
    return call;
}

}  // namespace

std::optional<Array> read_arguments(const Fields& input, const FunctionTask& task) {
    Array arguments;
    for (const Parameter& parameter : task.signature.parameters) {
        input.require(parameter.name);
        auto argument = input.value(parameter.name, parameter.type);
        if (argument) arguments.push_back(std::move(*argument));
    }
    if (arguments.size() != task.signature.parameters.size()) return std::nullopt;
    try {
        Graph graph;
        if (!task.nodes.empty())
            link_arguments(task.signature, task.rules, task.nodes, arguments, graph);
    } catch (const ArgumentMisfit& misfit) {
        input.fault(task.signature.parameters[misfit.parameter].name, misfit.what());
        return std::nullopt;
    }
    if (task.problem == nullptr) return arguments;
    const std::vector<BrokenRule> broken = task.problem->validate(arguments);
    for (const BrokenRule& rule : broken) input.fault(rule.parameter, rule.fault);
    return broken.empty() ? std::optional(std::move(arguments)) : std::nullopt;
}

std::optional<Array> read_calls(const Fields& input, const ClassTask& task) {
    input.allow_only({"calls", "args"});
    input.require("calls");
    input.require("args");
    const auto names = input.value("calls", Type::array_of(Scalar::string));
    if (!names) return std::nullopt;
    const size_t count = Items(*names).size();
    if (count == 0)
        input.fault("calls",
                    "is empty, but must start with \"" + task.constructor.signature.name + "\"");
    const auto arguments = count > 0 ? read_one_for_each(input, "args", count) : std::nullopt;
    if (!arguments) return std::nullopt;
    std::vector<Call> calls;
    Items::Iterator written(*arguments);
    for (const Value& name : Items(*names)) {
        const Method* method = nullptr;
        try {
            method = &method_named(name.get<std::string>(), task, calls.empty());
            calls.push_back(read_call(*method, *written, calls, task.nodes));
        } catch (const Misfit& misfit) {
            input.fault(method == nullptr ? "calls" : "args", misfit.within(calls.size()).what());
            return std::nullopt;
        }
        ++written;
    }
    return case_arguments_of(calls);
}

std::optional<Value> read_results_of_calls(const Fields& test, const ClassTask& task,
                                           const Array& case_arguments) {
    const std::vector<Call> calls = calls_of(task, case_arguments);
    const auto written = read_one_for_each(test, "expected", calls.size());
    if (!written) return std::nullopt;
    const Value any = any_result();
    Packer results;
    results.add_bracket(PackedToken::array);
    size_t index = 0;
    for (const Value& result : Items(*written)) {
        const Method& method = *calls[index].method;
        try {
            results.add(result == any ? any
                                      : conform_answer(result, method.signature.returns,
                                                       method.rules, task.nodes));
        } catch (const Misfit& misfit) {
            test.fault("expected", fmt::format("{}, for {}", misfit.within(index).what(),
                                               to_string(calls[index])));
            return std::nullopt;
        }
        ++index;
    }
    results.add_bracket(PackedToken::end);
    return Value{PackedArray(results.take())};
}

}  // namespace grader
