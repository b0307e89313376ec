#include "import/function_choice.hpp"

#include <algorithm>

#include "import/pattern.hpp"
#include "os/lists.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

size_t passed_count(const std::vector<Argument>& arguments) {
    return arguments.size() - (has_cycle_position(arguments) ? 1 : 0);
}

/// Zero is for one that cannot be the function.
int fitness(Site site, const std::vector<Argument>& arguments, const Declaration& function) {
    if (function.parameters.size() != passed_count(arguments) || function.name == function.owner)
        return 0;
    if (!function.owner.empty() && function.owner != "Solution") return 0;
    if (site == Site::programmers) return function.name == "solution" ? 1 : 0;
    const bool has_names =
        std::ranges::all_of(function.parameters, [&](const DeclaredParameter& parameter) {
            return std::ranges::any_of(arguments, [&](const Argument& argument) {
                return is_same_name(argument.name, parameter.name);
            });
        });
    if (function.name == "main" || (function.is_helper && !has_names)) return 0;
    return 1 + (function.owner.empty() ? 0 : 4) + (function.is_helper ? 0 : 2) +
           (has_names ? 1 : 0);
}

DeclaredType node_type_of(const std::string& text, const Argument& argument) {
    if (has_match(argument.name, R"(^(root\d?|subRoot|p|q)$)") &&
        has_match(text, R"((?i)binary (search )?trees?|\bBST)")) {
        return {has_match(text, "next right") ? "Node" : "TreeNode", 0};
    }
    if (!argument.value.is_list()) return {};
    if (argument.name == "adjList" || (argument.name == "root" && has_match(text, "(?i)\\bn-?ary")))
        return {"Node", 0};
    if (!has_match(text, "(?i)linked.list")) return {};
    if (has_match(argument.name, R"(^(head|l|list)\d?$)"))
        return {contains(text, "random pointer") ? "Node" : "ListNode", 0};
    return argument.name == "lists" ? DeclaredType{"ListNode", 1} : DeclaredType{};
}

}  // namespace

bool has_cycle_position(const std::vector<Argument>& arguments) {
    return arguments.size() == 2 && arguments[0].name == "head" && arguments[1].name == "pos";
}

Declaration choose_function(Site site, const std::vector<Argument>& arguments,
                            std::vector<Declaration> declarations) {
    for (Declaration& function : declarations) drop_defaults(function, passed_count(arguments));
    const auto best = std::ranges::max_element(declarations, {}, [&](const Declaration& function) {
        return fitness(site, arguments, function);
    });
    if (best != declarations.end() && fitness(site, arguments, *best) > 0) return *best;
    auto names = transformed(arguments, &Argument::name);
    std::ranges::replace(names, "", "a value");
    throw NotDeclared(
        std::string(site == Site::programmers ? "no function named solution" : "no function") +
        " takes the examples' input (" + join(names, ", ") + ")");
}

Declaration infer_function(const Statement& statement, const Example& example) {
    Declaration function;
    function.name = camel_case(statement.title);
    if (statement.site == Site::programmers || !has_match(function.name, "^[a-z]"))
        function.name = "solution";
    for (const Argument& argument : example.arguments) {
        function.parameters.push_back({"arg" + std::to_string(function.parameters.size() + 1), {}});
        if (!argument.name.empty()) function.parameters.back().name = argument.name;
    }
    if (has_cycle_position(example.arguments)) function.parameters.pop_back();
    return function;
}

void infer_nodes_and_void(const Statement& statement, const Example& example,
                          Declaration& function) {
    if (statement.site != Site::leetcode || function.parameters.empty()) return;
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        DeclaredType& type = function.parameters[index].type;
        if (type.base.empty()) type = node_type_of(statement.text, example.arguments[index]);
    }
    if (!function.returns.base.empty() || !example.counted_parameter.empty()) return;
    const std::string description = statement.text.substr(0, statement.text.find("Example"));
    const DeclaredType& first = function.parameters[0].type;
    const bool returns_values = has_match(
        description,
        R"((?i)\breturn[^.]*\b(values|traversal|array|paths|number|list of|sum of|depth)\b)");
    const bool returns_whole =
        first.base == "ListNode" ||
        has_match(description, R"((?i)\breturn[^.]{0,30}\b(root|head|tree|copy)\b|next right)");
    const bool returns_one = example.is_index || contains(description, "lowest common ancestor");
    const bool is_in_place =
        has_match(description, "(?i)not return anything") ||
        (!has_match(description, R"((?i)\breturn)") && has_match(description, "(?i)in.place"));
    if (first.is_node() && !is_in_place &&
        (returns_one || (example.output.is_list() && returns_whole && !returns_values))) {
        function.returns = {first.base, 0};
    } else if (example.output.is_list() && is_in_place) {
        function.returns = {"void", 0};
    }
}

}  // namespace grader::importer
