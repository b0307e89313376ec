#include "import/values.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <functional>

#include "import/pattern.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

/// A cell may group digits: 5,500. Leading zeros may mean binary, so they make no number.
std::optional<int64_t> integer_in(const Literal& literal) {
    if (literal.kind != Literal::Kind::word ||
        !has_match(literal.text, R"(^[-+]?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.0+)?$)")) {
        return std::nullopt;
    }
    const std::string digits = replace_matches(literal.text, R"([+,]|\..*)", "");
    int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
        return std::nullopt;
    return value;
}

std::optional<double> decimal_in(const Literal& literal) {
    if (const auto whole = integer_in(literal)) return static_cast<double>(*whole);
    return literal.kind == Literal::Kind::word ? parse_decimal(literal.text) : std::nullopt;
}

std::optional<bool> truth_in(const Literal& literal) {
    if (literal.kind != Literal::Kind::word || !has_match(literal.text, "(?i)^(true|false)$"))
        return std::nullopt;
    return literal.text.size() == 4;
}

bool is_character(const Literal& literal) {
    return has_match(literal.text, "(?s)^.$");
}

struct Leaves {
    std::vector<const Literal*> all;
    size_t depth = 0;

    void collect(const Literal& literal, size_t level) {
        depth = std::max(depth, level + (literal.is_list() ? 1 : 0));
        if (!literal.is_list() && !literal.is_null()) all.push_back(&literal);
        for (const Literal& item : literal.items) collect(item, level + 1);
    }

    template <class Test>
    bool any(Test test) const {
        return std::ranges::any_of(
            all, [&](const Literal* leaf) { return static_cast<bool>(test(*leaf)); });
    }
};

/// Nodes' notations hold integers, gaps and rows of those.
SuiteJson node_items(const Literal& literal) {
    if (literal.is_null()) return nullptr;
    if (literal.is_word("#")) return "#";
    if (!literal.is_list()) return typed_value(literal, {"int", 0});
    return transformed(literal.items, node_items);
}

SuiteJson scalar_value(const Literal& literal, const std::string& base) {
    if (base == "int" || base == "long") {
        const auto value = integer_in(literal);
        if (value && (base == "long" || std::in_range<int32_t>(*value))) return *value;
    } else if (base == "double") {
        if (const auto value = decimal_in(literal)) return *value;
    } else if (base == "bool") {
        if (const auto value = truth_in(literal)) return *value;
    } else if (!literal.is_list() && !literal.is_null() &&
               (base == "string" || is_character(literal))) {
        return literal.text;
    }
    throw UnreadableExample(excerpt(literal) + " is not of type " + base);
}

}  // namespace

DeclaredType settle_type(DeclaredType declared, const std::vector<Literal>& values,
                         bool may_be_char, const std::string& what) {
    Leaves leaves;
    for (const Literal& value : values) leaves.collect(value, 0);
    std::string& base = declared.base;
    if (base.empty()) {
        if (leaves.all.empty())
            throw InputError("no example shows the type of " + what + "; give a typed --signature");
        declared.depth = leaves.depth;
        const bool is_quoted =
            leaves.any([](const Literal& leaf) { return leaf.kind == Literal::Kind::quoted; });
        base = is_quoted                ? "text"
               : leaves.any(truth_in)   ? "bool"
               : leaves.any(decimal_in) ? "number"
                                        : "text";
    }
    const auto is_fraction = [](const Literal& leaf) {
        return contains(leaf.text, ".") && decimal_in(leaf);
    };
    const auto is_long = [](const Literal& leaf) {
        return !std::in_range<int32_t>(integer_in(leaf).value_or(0));
    };
    if (base == "number") base = leaves.any(is_fraction) ? "double" : "integer";
    if (base == "integer") base = leaves.any(is_long) ? "long" : "int";
    if (base == "text") {
        const bool are_characters = !leaves.all.empty() && !leaves.any(std::not_fn(is_character));
        base = may_be_char && declared.depth > 0 && are_characters ? "char" : "string";
    }
    if (declared.depth > max_literal_depth)
        throw InputError("the type of " + what + " nests too deep");
    if (!declared.is_node() && !has_match(base, "^(int|long|double|bool|char|string|void)$")) {
        throw InputError("a suite cannot describe the type " + base + " of " + what);
    }
    return declared;
}

SuiteJson typed_value(const Literal& literal, const DeclaredType& type) {
    if (type.depth == 0 && !type.is_node()) return scalar_value(literal, type.base);
    if (type.depth == 0 && literal.is_null()) return SuiteJson::array();
    if (!literal.is_list())
        throw UnreadableExample(excerpt(literal) + " is not of type " + type.name());
    if (type.depth == 0) {
        const bool has_rows = std::ranges::any_of(literal.items, &Literal::is_list);
        if (has_rows && type.base != "Node")
            throw UnreadableExample("a list of lists is not of type " + type.name());
        return node_items(literal);
    }
    const DeclaredType inner{type.base, type.depth - 1};
    return transformed(literal.items,
                       [&](const Literal& item) { return typed_value(item, inner); });
}

}  // namespace grader::importer
