// Signs in a file's code that it is the program, and no library or tool beside it.
#pragma once

#include "submission/syntax.hpp"

namespace grader {

/// Whether a script does more than define and import when it is started.
bool runs_statements(std::string_view bytes, const Syntax& syntax);

bool reads_standard_input(std::string_view bytes, const Syntax& syntax);

/// Whether its code, outside comments and strings, has that word.
bool has_name(std::string_view bytes, const Syntax& syntax, std::string_view name);

/// The text without what is compiled only on request, such as code under `#ifdef UNIT_TEST`.
std::string without_optional_code(std::string_view bytes, const Syntax& syntax);

}  // namespace grader
