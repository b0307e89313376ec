#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "value/type.hpp"

namespace grader {

/// Arrays and objects nest no deeper than this, in files and in replies.
constexpr size_t max_nesting = 100;

/// Something that no suite can hold, such as None or a set, in its own language's words.
struct Foreign {
    std::string description;

    bool operator==(const Foreign&) const = default;
};

struct Value;
using Array = std::vector<Value>;

/// An argument or an answer. It carries its own kind, because a solution may return anything.
struct Value {
    std::variant<int64_t, double, bool, std::string, Array, Foreign> data;

    template <class Kind>
    const Kind* get_if() const {
        return std::get_if<Kind>(&data);
    }
    template <class Kind>
    const Kind& get() const {
        return std::get<Kind>(data);
    }
    bool operator==(const Value& other) const { return data == other.data; }
};

inline Array to_array(const std::vector<std::string>& texts) {
    Array items;
    items.reserve(texts.size());
    for (const std::string& text : texts) items.push_back({text});
    return items;
}

/// Close to JSON, but shows anything. Stops with "…" soon after `max_bytes`.
std::string to_string(const Value& value, size_t max_bytes = std::string::npos);

/// Brings `value` to `type` where that loses nothing: 7.0 to an int, 7 to a double. Otherwise
/// says which part does not fit: `[2] is the string "7", not an int`.
std::optional<std::string> conform(Value& value, Type type);

}  // namespace grader
