/* With implicit_imports, this stands in front of a C file. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where it is absent, only a file that uses it fails, and the judge then says what to install. */
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
