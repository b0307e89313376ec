#pragma once

#include "value/type.hpp"

namespace grader {

/// What is appended to a C or C++ file to make it a plugin: `code`, freed from the file's macros.
std::string make_glue(const Signature& signature, const std::string& code);

}  // namespace grader
