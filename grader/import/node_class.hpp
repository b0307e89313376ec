#pragma once

#include <string>

#include "import/values.hpp"

namespace grader::importer {

/// Gives `task` its `nodes` if `type` is the class that LeetCode calls Node, which differs between
/// problems. Throws InputError if the statement describes none that is known.
void note_node_class(const DeclaredType& type, const std::string& statement_text, SuiteJson& task);

}  // namespace grader::importer
