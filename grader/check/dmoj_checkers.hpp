#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/opinion.hpp"

namespace grader {

/// What one of DMOJ's built-in checkers makes of `output`. `words` are its name and then its
/// settings, as formats/dmoj/programs.cpp writes them.
Opinion check_as_dmoj(const std::vector<std::string>& words, std::string_view answer,
                      std::string_view output);

}  // namespace grader
