#pragma once

#include "fields/fields.hpp"
#include "model/call_rules.hpp"

namespace grader {

/// The member "bounds" of a parameter of `type`.
InputBounds read_bounds(const Fields& parameter, const Type& type);
OrderedJson bounds_to_json(const InputBounds& bounds);

}  // namespace grader
