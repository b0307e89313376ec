#include "value/type.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "os/lists.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "value/value.hpp"

namespace grader {
namespace {

using Fault = std::optional<std::string>;

std::string misfit(const Value& value, std::string_view fault) {
    constexpr size_t shown_bytes = 200;
    const char* kind = "";
    if (value.get_if<std::string>() != nullptr) kind = "the string ";
    if (value.get_if<bool>() != nullptr) kind = "the bool ";
    if (value.is_array()) kind = "the array ";
    return fmt::format("is {}{}, {}", kind, to_string(value, shown_bytes), fault);
}

std::string wrong_kind(const Value& value, const Type& type) {
    const std::string name = to_string(type);
    return misfit(value, fmt::format("not {} {}", name.starts_with('i') ? "an" : "a", name));
}

template <class Integer>
Fault conform_integer(Value& value, const Type& type) {
    const auto* real = value.get_if<double>();
    if (real != nullptr && std::isfinite(*real) && std::trunc(*real) == *real) {
        // From 2^53 on, a double no longer tells which integer was meant.
        if (std::abs(*real) >= 0x1p53) {
            return misfit(value,
                          "a floating-point number too large to be an exact " + to_string(type));
        }
        value.data = static_cast<int64_t>(*real);
    }
    const auto* integer = value.get_if<int64_t>();
    if (integer == nullptr) return wrong_kind(value, type);
    if (std::in_range<Integer>(*integer)) return std::nullopt;
    return misfit(
        value, fmt::format("which a {}-bit {} cannot hold", 8 * sizeof(Integer), to_string(type)));
}

Fault conform_real(Value& value, const Type& type) {
    if (const auto* integer = value.get_if<int64_t>()) value.data = static_cast<double>(*integer);
    const auto* real = value.get_if<double>();
    if (real == nullptr) return wrong_kind(value, type);
    return std::isfinite(*real) ? Fault() : misfit(value, "not a finite number");
}

Fault conform_boolean(Value& value, const Type& type) {
    return value.get_if<bool>() != nullptr ? Fault() : wrong_kind(value, type);
}

Fault conform_string(Value& value, const Type& type) {
    const auto* text = value.get_if<std::string>();
    if (text == nullptr) return wrong_kind(value, type);
    return is_valid_utf8(*text) ? Fault() : misfit(value, "which is not valid Unicode");
}

bool is_one_character(std::string_view text) {
    if (text.empty() || !is_valid_utf8(text)) return false;
    take_code_point(text);
    return text.empty();
}

Fault conform_character(Value& value, const Type& type) {
    const auto* text = value.get_if<std::string>();
    return text != nullptr && is_one_character(*text) ? Fault() : wrong_kind(value, type);
}

Fault conform_nothing(Value& value, const Type& /*type*/) {
    return value.is_null() ? Fault() : misfit(value, "not null");
}

/// Only its notation can tell more.
Fault conform_node(Value& value, const Type& type) {
    return is_json(value) ? Fault() : wrong_kind(value, type);
}

struct ScalarRow {
    Scalar scalar;
    std::string_view name;
    Fault (*conform)(Value& value, const Type& type);
    /// Whether `conform` would neither change nor refuse this item of a packed array.
    bool (*fits)(const PackedToken& token);
    std::optional<int64_t> greatest_integer = {};
};

template <class Integer>
constexpr ScalarRow integer_row(Scalar scalar, std::string_view name) {
    const auto fits = [](const PackedToken& token) {
        return token.kind == PackedToken::integer && std::in_range<Integer>(token.whole);
    };
    return {scalar, name, conform_integer<Integer>, fits, std::numeric_limits<Integer>::max()};
}

constexpr std::array scalar_rows{
    integer_row<int32_t>(Scalar::int32, "int"),
    integer_row<int64_t>(Scalar::int64, "long"),
    ScalarRow{Scalar::real, "double", conform_real,
              [](const PackedToken& token) {
                  return token.kind == PackedToken::real && std::isfinite(token.number);
              }},
    ScalarRow{Scalar::boolean, "bool", conform_boolean,
              [](const PackedToken& token) { return token.kind == PackedToken::boolean; }},
    ScalarRow{Scalar::string, "string", conform_string,
              [](const PackedToken& token) {
                  return token.kind == PackedToken::string && is_valid_utf8(token.text);
              }},
    ScalarRow{Scalar::character, "char", conform_character,
              [](const PackedToken& token) {
                  return token.kind == PackedToken::string && is_one_character(token.text);
              }},
    ScalarRow{Scalar::nothing, "void", conform_nothing, [](const PackedToken&) { return false; }},
    ScalarRow{Scalar::node, "", conform_node, [](const PackedToken&) { return false; }},
};

constexpr bool has_every_row_in_order() {
    for (size_t index = 0; index < scalar_rows.size(); ++index) {
        if (static_cast<size_t>(scalar_rows[index].scalar) != index) return false;
    }
    return scalar_rows.back().scalar == Scalar::node;
}
static_assert(has_every_row_in_order());

const ScalarRow& row_of(const Type& type) {
    return scalar_rows[static_cast<size_t>(type.innermost())];
}

/// Whether `conform` would neither change nor refuse it.
bool is_packed_as(std::string_view bytes, const Type& type) {
    const ScalarRow& row = row_of(type);
    const size_t full_depth = type.depth();
    for (size_t depth = 0; !bytes.empty();) {
        const PackedToken token = take_packed_token(bytes);
        const bool fits = token.kind == PackedToken::array ? ++depth <= full_depth
                          : token.kind == PackedToken::end ? depth-- > 0
                                                           : depth == full_depth && row.fits(token);
        if (!fits) return false;
    }
    return true;
}

}  // namespace

std::optional<int64_t> greatest_integer(Scalar scalar) {
    return row_of(scalar).greatest_integer;
}

Type Type::array_of(Type element) {
    Type array;
    array.element_ = std::make_shared<const Type>(std::move(element));
    return array;
}

Type Type::node(std::string name) {
    Type link = Scalar::node;
    link.node_name_ = std::move(name);
    return link;
}

std::optional<Type> parse_type(std::string_view text, const std::vector<std::string>& node_names) {
    size_t depth = 0;
    for (; text.ends_with("[]"); ++depth) text.remove_suffix(2);
    const auto* row = std::ranges::find(scalar_rows, text, &ScalarRow::name);
    const bool is_node = std::ranges::count(node_names, text) > 0;
    if (text.empty() || (row == scalar_rows.end() && !is_node) || depth >= max_nesting)
        return std::nullopt;
    Type type = is_node ? Type::node(std::string(text)) : row->scalar;
    if (type.is_void() && depth > 0) return std::nullopt;
    for (; depth > 0; --depth) type = Type::array_of(type);
    return type;
}

std::string to_string(const Type& type) {
    if (type.is_array()) return to_string(type.element()) + "[]";
    return type.holds_nodes() ? type.node_name() : std::string(row_of(type).name);
}

std::string scalar_names() {
    std::string names;
    for (const ScalarRow& row : scalar_rows) {
        if (row.scalar < Scalar::nothing) names.append(names.empty() ? "" : ", ").append(row.name);
    }
    return names;
}

std::optional<std::string> conform(Value& value, const Type& type) {
    if (!type.is_array()) return row_of(type).conform(value, type);
    if (!value.is_array()) return wrong_kind(value, type);
    const auto* packed = value.get_if<PackedArray>();
    size_t index = 0;
    const auto conform_next = [&](Value& item) {
        auto fault = conform(item, type.element());
        if (fault)
            fault = fmt::format("[{}]{}{}", index, fault->starts_with('[') ? "" : " ", *fault);
        ++index;
        return fault;
    };
    if (packed == nullptr) {
        for (Value& item : std::get<Array>(value.data)) {
            if (auto fault = conform_next(item)) return fault;
        }
        return std::nullopt;
    }
    if (is_packed_as(packed->bytes(), type)) return std::nullopt;
    Packer conformed;
    conformed.add_bracket(PackedToken::array);
    for (Value item : Items(value)) {
        if (auto fault = conform_next(item)) return fault;
        conformed.add(item);
    }
    conformed.add_bracket(PackedToken::end);
    value.data = PackedArray(conformed.take());
    return std::nullopt;
}

std::string to_string(const Signature& signature) {
    const auto parameters = transformed(signature.parameters, [](const Parameter& parameter) {
        return to_string(parameter.type) + " " + parameter.name;
    });
    return to_string(signature.returns) + " " + signature.name + "(" + join(parameters, ", ") + ")";
}

}  // namespace grader
