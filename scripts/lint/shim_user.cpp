// Uses the C++ shim as the judge does, so that the linter sees it.
#include <grader/plugin_abi.h>

#include "runtimes/cpp/inside/imports.hpp"
#include "runtimes/cpp/shipped/solution.cpp"  // NOLINT(bugprone-suspicious-include): the shim follows a source

#define GRADER_SIGNATURE "int(int[])"
#define GRADER_FUNCTION solution
#define GRADER_SHAPES Shape<Kind::of_int, 1>
#define GRADER_RETURNS Shape<Kind::of_int, 0>
#define GRADER_RESULT (-1)
#define GRADER_PARAMETERS P0
#define GRADER_TEMPLATE_PARAMETERS , class P0
#define GRADER_SUITE_TYPES
#include "runtimes/cpp/inside/shim.hpp"
#include "runtimes/cpp/inside/shim_function.hpp"
