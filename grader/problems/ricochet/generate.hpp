#pragma once

#include "problems/problem.hpp"
#include "problems/ricochet/search.hpp"

namespace grader::ricochet {

std::vector<std::string> board_kinds();
Board generate_board(const Recipe& recipe, Random& random);

}  // namespace grader::ricochet
