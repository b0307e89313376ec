#pragma once

#include "result/results.hpp"
#include "suite/json_fields.hpp"

namespace grader {

/// Throws InputError that lists every fault. Unknown keys are passed over: later versions add some.
Results read_results(const fs::path& path);

CaseResult read_case_result(const JsonFields& fields, const SuiteRecord& suite);

}  // namespace grader
