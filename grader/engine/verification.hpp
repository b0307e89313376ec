#pragma once

#include "engine/workload.hpp"

namespace grader {

/// Has `workload`, whose submissions are a package's examples, hold each to its `promises`. Under
/// `fail_fast`, each stops once that is decided. The promises must outlive it.
void hold_to_promises(Workload& workload, const std::vector<std::vector<Expectation>>& promises);

/// Such a promise is about all that the checker said, of which results keep only a part.
bool needs_checker_messages(const std::vector<Expectation>& expectations);

}  // namespace grader
