#pragma once

#include "result/set_results.hpp"

namespace grader {

/// Reads results files of one suite or set into one. Shards come out as one run would have given
/// them, whatever their order. Throws InputError for a missing or repeated shard, or another suite.
SetResults merge_results(const std::vector<fs::path>& paths);

}  // namespace grader
