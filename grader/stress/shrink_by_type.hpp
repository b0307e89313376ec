#pragma once

#include "problems/problem.hpp"

namespace grader {

/// Offers arguments of the same types that are simpler, boldest first, until one is taken: shorter
/// arrays and strings, and numbers nearer to zero. It knows no problem's rules, so it keeps to what
/// most have: nothing becomes empty or zero or changes its sign, and a grid stays rectangular.
void shrink_by_type(const Array& arguments, const Offer& offer);

}  // namespace grader
