// Whether the machine made a compiler fail. A compiler quotes its input, so what it printed is only
// a reason to look, and the judge's own checks decide.
#pragma once

#include <cstdint>
#include <string_view>

#include "os/file.hpp"

namespace grader {

/// Whether `output` speaks of a kill, a full disk or a lack of processes or files.
bool hints_at_machine_fault(std::string_view output);

/// Throws JudgeError unless a compiler could now write its files in `scratch`, and start its tools.
void require_room_to_compile(const fs::path& scratch);

/// How many processes the kernel has killed for lack of memory. Zero where it does not say.
uint64_t out_of_memory_kills();

}  // namespace grader
