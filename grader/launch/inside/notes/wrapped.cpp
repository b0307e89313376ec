// What preloaded.cpp does, for a static program, which is linked with --wrap for each of these.
// `open` is left out, because programs use that name for their own variables.

#include "launch/inside/notes/refusals.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GRADER_WRAP(name, parameters, arguments, noting, subject) \
    void* real_##name parameters __asm__("__real_" #name);        \
    void* wrapped_##name parameters __asm__("__wrap_" #name);     \
    void* wrapped_##name parameters {                             \
        return grader::noting(real_##name arguments, subject);    \
    }
// NOLINTEND(bugprone-macro-parentheses)

GRADER_WRAP(malloc, (size_t size), (size), noting_memory, size)
GRADER_WRAP(calloc, (size_t count, size_t size), (count, size), noting_memory, count | size)
GRADER_WRAP(realloc, (void* memory, size_t size), (memory, size), noting_memory, size)
GRADER_WRAP(fopen, (const char* path, const char* mode), (path, mode), noting_file, path)
GRADER_WRAP(fopen64, (const char* path, const char* mode), (path, mode), noting_file, path)
GRADER_WRAP(freopen, (const char* path, const char* mode, void* stream), (path, mode, stream),
            noting_file, path)
GRADER_WRAP(freopen64, (const char* path, const char* mode, void* stream), (path, mode, stream),
            noting_file, path)
