#pragma once

#include "fields/fields.hpp"
#include "result/set_results.hpp"

namespace grader {

/// Throws InputError that lists every fault. Unknown keys are passed over: later versions add some.
SetResults read_results(const fs::path& path);

CaseResult read_case_result(const Fields& fields, const SuiteRecord& suite);

}  // namespace grader
