#include <grader/plugin.hpp>

#include "runtimes/cpp/shipped/solution.cpp"  // NOLINT(bugprone-suspicious-include): the same solution, as a plugin

GRADER_SOLUTION(solution)
