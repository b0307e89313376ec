#include "toolchain/commands/driver_template.hpp"

#include <re2/re2.h>
#include <kainjow/mustache.hpp>

#include "text/strings.hpp"
#include "toolchain/compiling/compiler.hpp"

namespace grader {
namespace {

namespace mustache = kainjow::mustache;

/// In isValidBSTNode, words start at V, B and N.
std::string in_snake_case(std::string name) {
    RE2::GlobalReplace(&name, "([^A-Z_])([A-Z])", R"(\1_\2)");
    RE2::GlobalReplace(&name, "([A-Z])([A-Z][a-z])", R"(\1_\2)");
    return in_lowercase(std::move(name));
}

std::map<std::string, std::string> spellings_of(const std::string& name) {
    std::string pascal_name = name;
    pascal_name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return {{"name", name}, {"snake_name", in_snake_case(name)}, {"pascal_name", pascal_name}};
}

mustache::data named(const std::string& name) {
    mustache::data item;
    for (const auto& [key, spelling] : spellings_of(name)) item.set(key, spelling);
    return item;
}

mustache::data describe_node(const NodeClass& node) {
    mustache::data fields(mustache::data::type::list);
    for (const auto& [name, type] : node.fields) {
        mustache::data field = named(name);
        field.set("type", to_string(type));
        field.set("is_link", type.holds_nodes());
        field.set("is_first", fields.is_empty_list());
        if (type.is_array()) field.set("item_type", to_string(type.element()));
        fields.push_back(field);
    }
    mustache::data item = named(node.name);
    item.set("fields", fields);
    return item;
}

}  // namespace

std::map<std::string, Words> function_placeholders(const Target& target) {
    if (target.is_program()) return {};
    std::map<std::string, Words> values{
        {"implicit_imports", {target.implicit_imports ? "true" : "false"}}};
    for (const auto& [key, spelling] : spellings_of(target.signature().name))
        values[key] = {spelling};
    return values;
}

std::string render_driver(const fs::path& file, const Target& target) {
    const Interface& interface = target.function.value();
    mustache::data methods(mustache::data::type::list);
    for (const Signature& method : interface.methods) methods.push_back(named(method.name));
    mustache::data nodes(mustache::data::type::list);
    for (const NodeClass& node : interface.nodes) nodes.push_back(describe_node(node));
    mustache::data values;
    for (const auto& [name, words] : function_placeholders(target)) values.set(name, words[0]);
    values.set("is_class", interface.is_class);
    values.set("methods", methods);
    values.set("nodes", nodes);

    mustache::mustache driver(read_own_file(file));
    driver.set_custom_escape([](const std::string& text) { return text; });
    std::string text = driver.render(values);
    if (!driver.is_valid())
        throw JudgeError(file.string() + " is no valid template: " + driver.error_message());
    return text;
}

}  // namespace grader
