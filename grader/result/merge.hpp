#pragma once

#include "result/set_results.hpp"

namespace grader {

/// The stored adjustments that the caller will replace, and that need not agree.
struct Replaced {
    bool late_penalty = false;
    bool listed = false;
};

/// Reads results files of one suite or set into one. Shards come out as one run would have given
/// them, whatever their order. Throws InputError for a missing or repeated shard, or another suite.
SetResults merge_results(const std::vector<fs::path>& paths, Replaced replaced = {});

}  // namespace grader
