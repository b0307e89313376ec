#pragma once

#include "fields/fields.hpp"

namespace grader {

/// Tables, arrays, strings and flags. Any other value is null. Throws ManifestError, with `name`.
Json toml_as_json(const std::string& text, const std::string& name);

}  // namespace grader
