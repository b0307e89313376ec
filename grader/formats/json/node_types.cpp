#include "formats/json/node_types.hpp"

#include <nlohmann/json.hpp>

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>
#include "text/display.hpp"
#include "text/strings.hpp"
#include "value/notation.hpp"

namespace grader {
namespace {

/// With these, the description still fits in a variable of the environment.
constexpr size_t max_node_fields = 64;
constexpr auto identifier_rule =
    "must be made of ASCII letters, digits and _, and start with no digit";

bool is_identifier(const std::string& name) {
    static const RE2 identifier(R"([A-Za-z_]\w*)");
    return RE2::FullMatch(name, identifier);
}

NodeType read_node_type(const Fields& fields, const std::string& name) {
    fields.allow_only({"fields", "notation", "children"});
    fields.require("fields");
    fields.require("notation");
    NodeType type{{name}};
    std::vector<Parameter>& own = type.shape.fields;
    for (const Fields& field : fields.objects("fields")) {
        if (own.size() == max_node_fields) {
            fields.fault("fields",
                         "holds more than the limit of " + std::to_string(max_node_fields));
            break;
        }
        field.allow_only({"name", "type"});
        field.require("name");
        const auto field_name = read_identifier(field);
        const auto field_type = read_type(field, "type", {NodeType{{name}}});
        if (!field_name || !field_type) continue;
        if (field_type->is_void() || field_type->depth() > (field_type->holds_nodes() ? 1U : 0U)) {
            field.fault("type", fmt::format("must be {0}, {1} or {1}[]", scalar_names(), name));
        } else if (std::ranges::count(own, *field_name, &Parameter::name) > 0) {
            field.fault("name", "duplicate field \"" + *field_name + "\"");
        } else {
            own.push_back({*field_name, *field_type});
        }
    }
    type.children = fields.integer("children", 1, std::ssize(FieldRoles(type).links));
    type.notation = read_notation(fields, type, false).value_or(Notation::list);
    if (type.children && type.notation != Notation::tree)
        fields.fault("children", R"(is for the notation "tree")");
    return type;
}

}  // namespace

std::optional<std::string> read_identifier(const Fields& owner) {
    auto name = owner.name("name");
    if (name && !is_identifier(*name)) owner.fault("name", identifier_rule);
    return name;
}

std::optional<Type> read_type(const Fields& owner, const std::string& key, const NodeTypes& known) {
    owner.require(key);
    const auto spelled = owner.text(key);
    if (!spelled) return std::nullopt;
    std::vector<std::string> names;
    for (const NodeType& type : known) names.push_back(type.shape.name);
    if (auto type = parse_type(*spelled, names)) return type;
    owner.fault(key, "\"" + shortened(*spelled) + "\" is no type; use " + scalar_names() + ", " +
                         join(names, ", ") + " or T[]");
    return std::nullopt;
}

std::optional<Notation> read_notation(const Fields& owner, const NodeType& type,
                                      bool is_of_answer) {
    const auto* end = is_of_answer ? notation_names.end()
                                   : notation_names.begin() + static_cast<int>(Notation::levels);
    const auto name =
        owner.choice("notation", std::vector<std::string>(notation_names.begin(), end));
    if (!name) return std::nullopt;
    const auto notation =
        static_cast<Notation>(std::ranges::find(notation_names, *name) - notation_names.begin());
    if (const auto need = find_unmet_need(type, notation))
        owner.fault("notation", "\"" + *name + "\" needs " + type.shape.name + " to have " + *need);
    return notation;
}

NodeTypes read_node_types(const Fields& suite) {
    NodeTypes types;
    const Fields declared = suite.map("nodes");
    for (const std::string& name : declared.keys()) {
        if (!declared.check_name_length(name, name)) continue;
        if (!is_identifier(name) || parse_type(name)) {
            declared.fault(name, is_identifier(name) ? "is a type already" : identifier_rule);
        } else if (const auto fields = declared.object(name)) {
            types.push_back(read_node_type(*fields, name));
        }
    }
    for (const NodeType& type : built_in_node_types()) {
        if (!declared.has(type.shape.name)) types.push_back(type);
    }
    return types;
}

void describe_nodes(OrderedJson& suite, const NodeTypes& types) {
    for (const NodeType& type : types) {
        if (std::ranges::count(built_in_node_types(), type) > 0) continue;
        OrderedJson& own = suite["nodes"][type.shape.name];
        for (const auto& [name, field_type] : type.shape.fields)
            own["fields"].push_back({{"name", name}, {"type", to_string(field_type)}});
        own["notation"] = to_string(type.notation);
        if (type.children) own["children"] = *type.children;
    }
}

}  // namespace grader
