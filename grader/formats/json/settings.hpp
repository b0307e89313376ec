// The members of a JSON suite that stand beside its cases.
#pragma once

#include "fields/fields.hpp"
#include "model/suite.hpp"

namespace grader {

/// False, with a fault, for a file that is too new to be read any further.
bool check_format(const Fields& file, int newest);

/// `languages` and `compile_flags`, which may name any of `known`.
void read_language_rules(const Fields& suite, const std::vector<std::string>& known, Task& task);

Limits read_limit_values(const Fields& fields, const std::vector<std::string>& languages);
std::vector<Group> read_groups(const Fields& suite);

OrderedJson limits_to_json(const Limits& limits);

}  // namespace grader
