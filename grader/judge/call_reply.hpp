// From the value of a runner's reply, which cannot be trusted, to an answer as a suite writes it.
#pragma once

#include "model/calls.hpp"

namespace grader {

/// `given` are the nodes of the request. Throws Misfit.
Value read_answer(const FunctionTask& task, Value reply, const Graph& given);

struct CallResults {
    /// One for each call, up to the first whose result does not fit.
    Array values;
    std::optional<Misfit> misfit = {};
};

/// Throws Misfit if the reply is not one result for each method call.
CallResults read_call_results(const ClassTask& task, std::span<const Call> calls, Value reply,
                              const Graph& given);

}  // namespace grader
