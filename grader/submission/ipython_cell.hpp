#pragma once

#include "submission/source_set.hpp"

namespace grader {

/// Plain Python for a notebook's cell, in which every line keeps its number. What only IPython or a
/// shell could run does nothing. Statements that must start the script go to `prelude`, and a
/// module that the cell writes goes to `written`.
std::string python_of_cell(std::string_view cell, std::vector<std::string>& prelude,
                           Files& written);

}  // namespace grader
