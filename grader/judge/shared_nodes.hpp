#pragma once

#include "model/calls.hpp"

namespace grader {

/// Whether two links lead to one ListNode among these arguments, as in a cycle.
bool shares_list_node(const Signature& signature, const CallRules& rules, const NodeTypes& types,
                      const Array& arguments);

}  // namespace grader
