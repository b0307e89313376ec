// The output limit of a JSON suite that states none.
#pragma once

#include "model/suite.hpp"

namespace grader {

/// How much of the output limit the case's own answer uses up.
uint64_t answer_output_bytes(const Case& test, const Task& task);

/// The default, or about twice the largest answer.
int64_t unstated_output_mb(uint64_t largest_answer_bytes);

}  // namespace grader
