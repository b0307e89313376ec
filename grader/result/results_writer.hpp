#pragma once

#include "result/set_results.hpp"
#include "value/json_value.hpp"

namespace grader {

/// Takes a long text piece by piece.
using TextSink = std::function<void(std::string_view piece)>;

/// A small input can be guessed from its digest, so only the results file keeps them.
enum class Digests { kept, left_out };

/// The results file. It is valid UTF-8 whatever a solution printed.
void write_results(const SetResults& set, const TextSink& sink, Digests digests = Digests::kept);
std::string results_to_json(const SetResults& set, Digests digests = Digests::kept);

OrderedJson case_result_json(const SuiteRecord& suite, const CaseRecord& record,
                             const CaseResult& test);

}  // namespace grader
