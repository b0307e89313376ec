#pragma once

#include "fields/faults.hpp"
#include "toolchain/spec.hpp"
#include "value/json_value.hpp"

namespace grader {

/// Reads one language's definition, and records its faults at `place`. One with no commands is only
/// known by name.
LanguageSpec read_language(const std::string& id, const Json& definition, const std::string& place,
                           Faults& faults);

}  // namespace grader
