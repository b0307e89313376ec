// The suite's node classes, for a C or C++ file that does not define them.
#pragma once

#include "value/type.hpp"

namespace grader {

/// It is included in front of the file.
constexpr const char* nodes_header_name = "suite-nodes.h";

/// `errors` come from compiling a file behind the definitions of all `nodes`.
std::vector<NodeClass> nodes_not_redefined(std::vector<NodeClass> nodes, std::string_view errors);

/// The place of the class that `type` holds.
size_t node_class_index(const std::vector<NodeClass>& nodes, const Type& type);

/// Each is valid under every standard of its language.
std::string define_cpp_nodes(const std::vector<NodeClass>& nodes);
std::string define_c_nodes(const std::vector<NodeClass>& nodes);

/// "struct ListNode**".
std::string c_type(const Type& type);

/// The field that holds the length of an array in a C node: numChildren for children.
std::string c_length_field(const std::string& field);

}  // namespace grader
