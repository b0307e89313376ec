#pragma once

#include "model/calls.hpp"

namespace grader {

/// Nothing if `actual` is right. Otherwise where it first goes wrong, which is empty for a scalar:
/// the two values then say it all. Both must conform to the same type. `depth` is that type's, so
/// that the order inside a list or tree always counts. Throws JudgeError where matching items in
/// any order, within a tolerance, would take too long.
std::optional<std::string> find_difference(const Value& expected, const Value& actual,
                                           const Comparison& comparison,
                                           size_t depth = max_nesting);

/// Adds to a `difference` that the answer may be right all the same, where `rules` say so.
std::optional<std::string> with_other_answers(std::optional<std::string> difference,
                                              const CallRules& rules);

/// Whether the results of a class's calls agree, each by its method's comparison. Otherwise it
/// names the first call that differs. `actual` may be those of only the first calls.
std::optional<std::string> find_differing_call(const std::vector<Call>& calls,
                                               const Value& expected, const Array& actual);

/// "call 3, get(1): ".
std::string call_prefix(const std::vector<Call>& calls, size_t index);

}  // namespace grader
