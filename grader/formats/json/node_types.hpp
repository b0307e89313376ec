// A JSON suite's `nodes`, and the node classes that are built in.
#pragma once

#include "fields/fields.hpp"
#include "value/node_type.hpp"

namespace grader {

/// Those under `nodes`, and then the built-in ones.
NodeTypes read_node_types(const Fields& suite);

/// Adds `nodes`, unless all of them are built in.
void describe_nodes(OrderedJson& suite, const NodeTypes& types);

/// The member "name", which goes into generated code, so it must be a name in every language.
std::optional<std::string> read_identifier(const Fields& owner);

/// It may be void.
std::optional<Type> read_type(const Fields& owner, const std::string& key, const NodeTypes& known);

/// The member "notation", which must suit `type`.
std::optional<Notation> read_notation(const Fields& owner, const NodeType& type, bool is_of_answer);

}  // namespace grader
