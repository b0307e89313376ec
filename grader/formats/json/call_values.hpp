// The values that a case of a function or a class holds. Each reader gives nothing after recording
// a fault. Those of a class stop at the first, since one slip shifts all that follows.
#pragma once

#include "fields/fields.hpp"
#include "model/task.hpp"

namespace grader {

/// From an object with one member for each parameter.
std::optional<Array> read_arguments(const Fields& input, const FunctionTask& task);

/// From an object with `calls` and `args`.
std::optional<Array> read_calls(const Fields& input, const ClassTask& task);

/// The member "expected", for a case with these arguments.
std::optional<Value> read_results_of_calls(const Fields& test, const ClassTask& task,
                                           const Array& case_arguments);

}  // namespace grader
