#pragma once

#include "problems/problem.hpp"

namespace grader {

/// Each has a folder here, and a row in bundled.cpp. The first is the default of a JSON suite.
const Problems& known_problems();

}  // namespace grader
