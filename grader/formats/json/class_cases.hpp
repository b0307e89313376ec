// The calls and results that a case of a class holds. Both readers give nothing after recording a
// fault, and stop at the first, since one slip shifts all that follows.
#pragma once

#include "fields/fields.hpp"
#include "model/task.hpp"

namespace grader {

/// From an object with `calls` and `args`.
std::optional<Array> read_calls(const Fields& input, const ClassTask& task);

/// The member "expected", for a case with these arguments.
std::optional<Value> read_results_of_calls(const Fields& test, const ClassTask& task,
                                           const Array& case_arguments);

}  // namespace grader
