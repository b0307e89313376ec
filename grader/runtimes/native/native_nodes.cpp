#include "runtimes/native/native_nodes.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "text/strings.hpp"

namespace grader {
namespace {

/// A suite's flags may ask for warnings, and those are about the user's code.
constexpr const char* nodes_header_start = "#pragma GCC system_header\n";

std::string cpp_field_type(const Type& type) {
    if (type.is_array()) return "std::vector<" + cpp_field_type(type.element()) + " >";
    if (type.holds_nodes()) return type.node_name() + "*";
    return type.innermost() == Scalar::string ? "std::string" : c_type(type);
}

bool reports_redefinition(std::string_view line, const std::string& name) {
    // GCC says 'struct ListNode', and Clang 'ListNode'.
    if (contains(line, "error: redefinition of") || contains(line, "error: typedef redefinition") ||
        contains(line, "error: type alias redefinition"))
        return contains(line, " " + name + "'") || contains(line, "'" + name + "'");
    return contains(line, "error: conflicting declaration") &&
           (contains(line, " " + name + "'") || contains(line, "'using " + name + " ="));
}

}  // namespace

std::vector<NodeClass> nodes_not_redefined(std::vector<NodeClass> nodes, std::string_view errors) {
    for (const std::string_view line : split_lines(errors))
        std::erase_if(nodes,
                      [&](const auto& node) { return reports_redefinition(line, node.name); });
    return nodes;
}

size_t node_class_index(const std::vector<NodeClass>& nodes, const Type& type) {
    return static_cast<size_t>(std::ranges::find(nodes, type.node_name(), &NodeClass::name) -
                               nodes.begin());
}

std::string define_cpp_nodes(const std::vector<NodeClass>& nodes) {
    std::string before;
    std::string classes;
    for (const NodeClass& node : nodes) {
        std::string fields;
        std::vector<std::string> parameters;
        std::vector<std::string> initializers;
        for (const auto& [name, type] : node.fields) {
            const std::string spelled = cpp_field_type(type);
            if (type.is_array()) before += "#include <vector>\n";
            if (type.innermost() == Scalar::string) before += "#include <string>\n";
            if (type.holds_nodes()) before += "struct " + type.node_name() + ";\n";
            fields += fmt::format("    {} {};\n", spelled, name);
            parameters.push_back(fmt::format("{} {} = {}", spelled, name,
                                             spelled.starts_with("std::") ? spelled + "()" : "0"));
            initializers.push_back(fmt::format("{0}({0})", name));
        }
        // Each constructor in LeetCode's templates takes the first few fields.
        classes += fmt::format("struct {0} {{\n{1}    {0}({2}) : {3} {{}}\n}};\n", node.name,
                               fields, join(parameters, ", "), join(initializers, ", "));
    }
    return nodes_header_start + before + classes;
}

std::string define_c_nodes(const std::vector<NodeClass>& nodes) {
    std::string structs = nodes_header_start;
    for (const NodeClass& node : nodes) {
        structs += "struct " + node.name + " {\n";
        for (const auto& [name, type] : node.fields) {
            if (type.is_array()) structs += "    int " + c_length_field(name) + ";\n";
            structs +=
                fmt::format("    {} {};\n", type == Scalar::boolean ? "_Bool" : c_type(type), name);
        }
        structs += "};\n";
    }
    return structs;
}

std::string c_type(const Type& type) {
    if (type.is_array()) return c_type(type.element()) + "*";
    if (type.holds_nodes()) return "struct " + type.node_name() + "*";
    if (type == Scalar::int64) return "long long";
    return type == Scalar::string ? "char*" : to_string(type);
}

std::string c_length_field(const std::string& field) {
    return "num" + (static_cast<char>(std::toupper(static_cast<unsigned char>(field.at(0)))) +
                    field.substr(1));
}

}  // namespace grader
