// The parts of the Problem, in terms of boards. Each has a file of its own.
#pragma once

#include "problems/problem.hpp"
#include "problems/ricochet/survey.hpp"

namespace grader::ricochet {

/// A shortest path, or, where there is none, every cell where the robot can stop.
Drawing draw_board(const Board& board);

std::vector<std::string> board_kinds();
Board generate_board(const Recipe& recipe, Random& random);

/// Offers legal boards that are smaller, or have fewer walls, or have a piece nearer to the top
/// left, until one is taken. Each is strictly simpler in that order, so shrinking ends.
void offer_simpler_boards(const Board& board, const std::function<bool(const Board&)>& offer);

}  // namespace grader::ricochet
