#pragma once

#include "problems/problem.hpp"

namespace grader {

/// Ricochet Robot: the fewest slides after which the robot stops on the goal.
const Problem& ricochet_problem();

}  // namespace grader
