#pragma once

#include "check/opinion.hpp"
#include "model/output_check.hpp"
#include "os/byte_source.hpp"

namespace grader {

/// Compares what a program printed or wrote with its answer.
Opinion compare_output(const ByteSource& answer, const ByteSource& output,
                       const OutputCheck& check);

/// The same verdict, by the plainest way: it may hold all of both in memory.
Opinion compare_whole_output(const ByteSource& answer, const ByteSource& output,
                             const OutputCheck& check);

}  // namespace grader
