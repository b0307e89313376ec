#include "model/calls.hpp"

#include <spdlog/fmt/fmt.h>

#include "text/strings.hpp"
#include "value/notation.hpp"
#include "value/placeholder.hpp"

namespace grader {
namespace {

constexpr size_t shown_argument_bytes = 100;

/// Where the nodes of one argument lie in the graph.
struct ArgumentNodes {
    std::string_view parameter;
    size_t first;
    size_t end;
};

Value find_inside(const Value& written, const Type& type, const ArgumentNodes& whole,
                  const NodeTypes& types, const Graph& graph) {
    if (type.is_array())
        return map_items(written, type, [&](const Value& item) {
            return find_inside(item, type.element(), whole, types, graph);
        });
    if (written.is_null()) return written;
    const NodeType& node_type = types.at(index_of_class(types, type));
    const Value wanted = conform_node_data(written, node_type);
    Array found;
    for (size_t node = whole.first; node < whole.end; ++node) {
        if (data_of(graph[node], node_type) == wanted)
            found.push_back({static_cast<int64_t>(node)});
    }
    if (found.size() == 1) return found[0];
    throw Misfit(fmt::format("is {}, the value of {} of {}",
                             to_string(wanted, shown_argument_bytes),
                             found.empty() ? "no node" : "more than one node", whole.parameter));
}

void link_tail(int64_t index, const ArgumentNodes& list, const NodeTypes& types, Graph& graph) {
    if (index == -1) return;
    const auto first = static_cast<int64_t>(list.first);
    if (index < 0 || first + index >= static_cast<int64_t>(list.end))
        throw Misfit(
            fmt::format("is {}, which is neither -1 nor an index into {}", index, list.parameter));
    GraphNode& tail = graph[list.end - 1];
    tail.fields[FieldRoles(types[tail.type]).links[0]] = {first + index};
}

}  // namespace

Array link_arguments(const Signature& signature, const CallRules& rules, const NodeTypes& types,
                     const Array& arguments, Graph& graph) {
    std::vector<ArgumentNodes> earlier;
    Array passed;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const auto& [name, type] = signature.parameters[index];
        const Value& written = arguments[index];
        const size_t first = graph.size();
        try {
            if (const auto whole = rules.of(index).inside) {
                passed.push_back(find_inside(written, type, earlier[*whole], types, graph));
            } else if (const auto list = rules.of(index).tail_of) {
                link_tail(written.get<int64_t>(), earlier[*list], types, graph);
            } else {
                passed.push_back(type.holds_nodes() ? to_graph(written, type, types, graph)
                                                    : written);
            }
        } catch (const Misfit& misfit) {
            throw ArgumentMisfit(index, misfit);
        }
        earlier.push_back({name, first, graph.size()});
    }
    return passed;
}

Value conform_answer(Value answer, const Type& type, const CallRules& rules,
                     const NodeTypes& types) {
    if (!type.holds_nodes() || (!type.is_array() && rules.notation == Notation::index)) {
        if (const auto fault = conform(answer, type.holds_nodes() ? Scalar::int32 : type))
            throw Misfit(*fault);
        return answer;
    }
    if (type.is_array())
        return map_items(answer, type, [&](const Value& item) {
            return conform_answer(item, type.element(), rules, types);
        });
    const NodeType& node_type = types.at(index_of_class(types, type));
    if (rules.notation == Notation::value)
        return answer.is_null() ? answer : conform_node_data(answer, node_type);
    if (answer.is_null()) return {Array()};
    if (rules.notation == Notation::levels) {
        return map_items(answer, type, [&](const Value& item) {
            return item == Value{"#"} ? item : conform_node_data(item, node_type);
        });
    }
    Graph graph;
    const Value link = to_graph(answer, type, types, graph, rules.notation);
    return GraphWriter(types, graph, graph).write(link, type, rules.notation);
}

const Value* stated_answer(const CallCase& test, bool has_checker) {
    return test.answer && !(has_checker && test.answer->is_null()) ? &*test.answer : nullptr;
}

const Method* find_method(const ClassTask& task, std::string_view name) {
    for (const Method& method : task.methods) {
        if (method.signature.name == name) return &method;
    }
    return nullptr;
}

std::vector<Call> calls_of(const ClassTask& task, const Array& case_arguments) {
    std::vector<Call> calls;
    Items::Iterator name(case_arguments.at(0));
    for (const Value& arguments : Items(case_arguments.at(1))) {
        calls.push_back(
            {calls.empty() ? &task.constructor : find_method(task, (*name).get<std::string>())});
        for (const Value& argument : Items(arguments)) {
            calls.back().arguments.push_back(argument);
            if (const auto source = referenced_call(argument))
                calls.at(*source).is_passed_on = true;
        }
        ++name;
    }
    return calls;
}

Array case_arguments_of(const std::vector<Call>& calls) {
    Packer names;
    Packer arguments;
    for (Packer* packer : {&names, &arguments}) packer->add_bracket(PackedToken::array);
    for (const Call& call : calls) {
        names.add_text(PackedToken::string, call.method->signature.name);
        arguments.add({call.arguments});
    }
    for (Packer* packer : {&names, &arguments}) packer->add_bracket(PackedToken::end);
    return {{PackedArray(names.take())}, {PackedArray(arguments.take())}};
}

std::string to_string(const Call& call) {
    std::vector<std::string> arguments;
    arguments.reserve(call.arguments.size());
    for (const Value& argument : call.arguments)
        arguments.push_back(to_string(argument, shown_argument_bytes));
    return call.method->signature.name + "(" + join(arguments, ", ") + ")";
}

}  // namespace grader
