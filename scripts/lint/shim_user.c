/* Uses the C shim as the judge does, so that the linter sees it. */
#include <grader/plugin_abi.h>

#include "runtimes/c/inside/imports.h"
#include "runtimes/c/shipped/solution.c" /* NOLINT(bugprone-suspicious-include): the shim follows a source */

#define GRADER_SIGNATURE "int(int[])"
#include "runtimes/c/inside/shim.h"

static void grader_call(void) {
    int* numbers = 0;
    size_t length = 0;
    GRADER_READ_ARRAY(int, numbers, length);
    GRADER_TIMED(const int answer = solution(numbers, length));
    GRADER_WRITE_VALUE(int, answer);
}
