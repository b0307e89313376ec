#pragma once

#include "engine/workload.hpp"

namespace grader {

/// Has `workload`, whose submissions are a package's examples, hold each to its `promises`. Under
/// `fail_fast`, each stops once that is decided. The promises must outlive it.
void hold_to_promises(Workload& workload, const std::vector<std::vector<Expectation>>& promises);

}  // namespace grader
