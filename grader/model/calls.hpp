// What a case's values mean, for a function or a method whose rules say how to pass them.
#pragma once

#include "model/suite.hpp"
#include "value/graph.hpp"

namespace grader {

/// One argument that does not fit.
struct ArgumentMisfit : Misfit {
    size_t parameter;

    ArgumentMisfit(size_t index, const Misfit& misfit) : Misfit(misfit), parameter(index) {}
};

/// The arguments that are passed, with links in place of the nodes, which join `graph`. Those that
/// hold no nodes must conform already. Throws ArgumentMisfit.
Array link_arguments(const Signature& signature, const CallRules& rules, const NodeTypes& types,
                     const Array& arguments, Graph& graph);

/// Brings an expected answer to the one form in which a solution's would be written. Throws Misfit.
Value conform_answer(Value answer, const Type& type, const CallRules& rules,
                     const NodeTypes& types);

/// Null where it has none. A case that leaves its answer to a checker function holds Null, which is
/// what the checker gets.
const Value* stated_answer(const CallCase& test, bool has_checker);

/// One step of a class's case.
struct Call {
    const Method* method = nullptr;
    /// Any may be a `result_of`.
    Array arguments = {};
    /// A later call takes its result.
    bool is_passed_on = false;
};

/// Null if there is none. The constructor is no method.
const Method* find_method(const ClassTask& task, std::string_view name);

/// From the arguments of a case that has been loaded. The constructor comes first.
std::vector<Call> calls_of(const ClassTask& task, const Array& case_arguments);

/// The way back.
Array case_arguments_of(const std::vector<Call>& calls);

/// `put(1, "a")`, cut where it is long.
std::string to_string(const Call& call);

}  // namespace grader
