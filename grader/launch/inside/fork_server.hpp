#pragma once

#include <cstdint>

/// Forks a child for each case, and reports how it ended. Returns only in such a child, once that
/// is sealed and has a case. The server never reads a case, so no child inherits another's.
/// It ends once a case has broken what the later ones need, and the judge then starts another.
/// The result is the key for execve, if the judge sent one. It has C linkage
/// because the Python runner calls it too.
extern "C" __attribute__((visibility("default"))) uint64_t grader_serve_forks();
