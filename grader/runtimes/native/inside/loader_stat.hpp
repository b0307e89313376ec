// The dynamic loader calls fstat on each library that it opens, and waiting for the warden's answer
// would add a sixth to a small case. So the runner answers that one call itself: the solution's
// file gets the lowest free descriptor, and a filter turns a stat of that number into a signal.
#pragma once

namespace grader {

/// Call it once, before the forks. Where it fails, the warden answers as usual.
void answer_first_stat_of_solution();

/// Call it once the solution is loaded, so that none of its own files gets that number.
void retire_loaders_descriptor();

}  // namespace grader
