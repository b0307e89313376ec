// Boards that chance does not produce, found by hill climbing. `steps` bounds the search, never the
// clock, so that a seed gives the same board on any machine.
#pragma once

#include "problems/random.hpp"
#include "problems/ricochet/survey.hpp"

namespace grader::ricochet {

/// A long answer, which also means a great many cells to stop on.
Board climb_to_long_answer(Shape shape, int steps, Random& random);

/// Exponentially many shortest paths, which blow up a search that explores ties again.
Board climb_to_many_paths(Shape shape, int steps, Random& random);

/// Very many stops at one distance, which overflow a ring buffer that is too small.
Board climb_to_wide_search(Shape shape, int steps, Random& random);

}  // namespace grader::ricochet
