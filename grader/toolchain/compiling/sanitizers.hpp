// What a program needs that was built with -fsanitize.
#pragma once

#include "launch/plan.hpp"
#include "toolchain/spec.hpp"

namespace grader {

constexpr const char* leak_refusal =
    "cannot be obeyed: LeakSanitizer traces its own process, which the sandbox forbids; the suite "
    "key memory_check finds leaks in another way, where grader runs GCC or Clang itself";

/// Whether a -fsanitize= in `text` lists `name`. An empty one stands for any.
bool asks_for_sanitizer(std::string_view text, std::string_view name = {});

/// Whether `text` asks for leaks beside AddressSanitizer, in whose heap grader's own check looks.
bool asks_for_leak_check(std::string_view text);

/// The sanitizers' libraries that an executable needs, such as "asan". It takes any bytes.
Words sanitizers_needed_by(std::string_view executable);

/// Lifts the limit on address space, and adds room for the sanitizer's own memory.
void allow_for_sanitizer(LaunchPlan& plan, const RunnerSettings& settings);

}  // namespace grader
