// Builds and runs by a suite's own `build` and `run`. From the definition, these take only what the
// language's tools need in the sandbox.
#pragma once

#include "toolchain/builder.hpp"
#include "toolchain/runtime.hpp"

namespace grader {

std::unique_ptr<Builder> make_suite_builder(const Part::Context& context, ProjectRules rules);
std::unique_ptr<Runtime> make_suite_runtime(const Part::Context& context, ProjectRules rules);

}  // namespace grader
