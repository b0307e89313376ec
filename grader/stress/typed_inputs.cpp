#include "stress/typed_inputs.hpp"

#include "os/error.hpp"
#include "stress/maker.hpp"
#include "stress/shrink_by_type.hpp"
#include "stress/simpler.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

TypedInputs function_inputs(const FunctionTask& task, const std::vector<Case>& cases,
                            uint64_t seed) {
    const std::vector<Parameter>& parameters = task.signature.parameters;
    SeenCalls examples{{}, std::vector<Array>(parameters.size())};
    for (const Case& test : cases) {
        examples.calls.push_back(test.call().arguments);
        for (size_t index = 0; index < parameters.size(); ++index)
            examples.values[index].push_back(test.call().arguments[index]);
    }
    const Domain domain = infer_domain(task.signature, task.rules, task.nodes, examples);
    TypedInputs typed{
        [domain, seed, spare = require_arguments(domain, task.signature.name)](uint64_t number) {
            return ArgumentMaker(seed, number).make(domain).value_or(spare);
        },
        [domain](const Array& arguments, const Offer& offer) {
            if (offer_simpler_within(domain, arguments, offer)) return;
            offer_renamed(arguments, [&](const Array& candidate) {
                return admits(domain, candidate) && offer(candidate);
            });
        }};
    for (size_t index = 0; index < parameters.size(); ++index)
        typed.bounds.push_back(bounds_line(parameters[index].name, domain[index]));
    return typed;
}

}  // namespace

std::string bounds_line(const std::string& name, const ParameterDomain& own) {
    std::vector<std::string> groups;
    if (!own.stated.empty()) groups.push_back(join(own.stated, ", ") + " (stated)");
    if (!own.suggested.empty()) groups.push_back(join(own.suggested, ", ") + " (from the cases)");
    if (!own.assumed.empty()) groups.push_back(join(own.assumed, ", ") + " (by default)");
    return name + ": " + (groups.empty() ? "any value" : join(groups, "; "));
}

Array require_arguments(const Domain& domain, const std::string& function) {
    constexpr uint64_t tries = 5;
    for (uint64_t number = 0; number < tries; ++number) {
        if (auto arguments = ArgumentMaker(0, number).make(domain)) return std::move(*arguments);
    }
    std::string lines;
    for (size_t index = 0; index < domain.size(); ++index)
        lines += "\n  " +
                 printable(bounds_line("parameter " + std::to_string(index + 1), domain[index]));
    throw InputError("stress found no arguments for " + printable(function) +
                     " that keep to all these bounds; state others, or give --generator" + lines);
}

Simplifier unbounded_simplifier(const Task& task) {
    if (const Problem* problem = task.problem())
        return [problem](const Array& arguments, const Offer& offer) {
            problem->shrink(arguments, offer);
        };
    const auto* function = std::get_if<FunctionTask>(&task.kind);
    if (function != nullptr && function->nodes.empty()) return shrink_by_type;
    // Nodes and calls must stay valid, so the input keeps every property that it has.
    return [&task](const Array& arguments, const Offer& offer) {
        Simplifier simplify;
        try {
            simplify = typed_inputs(task, {Case{"", CallCase{arguments}}}, 0).simplify;
        } catch (const InputError&) {
            // What only a generator can make stays as it is.
            return;
        }
        simplify(arguments, offer);
    };
}

TypedInputs typed_inputs(const Task& task, const std::vector<Case>& cases, uint64_t seed) {
    return visit_kind(
        task.kind,
        [&](const FunctionTask& function) { return function_inputs(function, cases, seed); },
        [&](const ClassTask& own) { return call_sequences(own, cases, seed); },
        [](const auto&) -> TypedInputs {
            throw InputError("a whole program's input has no types, so stress needs --generator");
        });
}

}  // namespace grader
