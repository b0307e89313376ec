#pragma once

#include "problems/drawing.hpp"
#include "problems/ricochet/search.hpp"

namespace grader::ricochet {

/// A shortest path, or, where there is none, every cell where the robot can stop.
Drawing draw_board(const Board& board);

}  // namespace grader::ricochet
