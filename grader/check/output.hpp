#pragma once

#include "check/opinion.hpp"
#include "model/case_terms.hpp"
#include "os/byte_source.hpp"

namespace grader {

/// Compares what a program printed or wrote with its answer, in the way that `terms` name.
Opinion compare_output(const ByteSource& answer, const ByteSource& output, const CaseTerms& terms);

}  // namespace grader
