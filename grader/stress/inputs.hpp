#pragma once

#include <functional>

#include "model/suite.hpp"

namespace grader {

/// Makes the input with a given number, the same each time. Safe to share between threads.
using InputSource = std::function<Array(uint64_t number)>;

/// Offers inputs that are simpler than the one given, boldest first, until one is taken.
using Simplifier = std::function<void(const Array& arguments, const Offer& offer)>;

/// Starts small, and mixes every kind and shape that the problem has.
InputSource problem_inputs(const Problem& problem, uint64_t seed);

/// Runs the user's `command` with `seed` plus the number as a last argument. Throws InputError for
/// a command that cannot be read; the source throws JudgeError where the command fails.
InputSource generator_inputs(const std::string& command, const Task& task, uint64_t seed);

}  // namespace grader
