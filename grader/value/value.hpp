#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "os/lists.hpp"
#include "value/packed.hpp"
#include "value/type.hpp"

namespace grader {

/// Arrays and objects nest no deeper than this, in files and in replies.
constexpr size_t max_nesting = 100;

/// Something that no suite can hold, such as a set, in its own language's words.
struct Foreign {
    std::string description;

    bool operator==(const Foreign&) const = default;
};

/// A gap in a tree, a link to no node, or what a void method returns.
struct Null {
    bool operator==(const Null&) const = default;
};

using Array = std::vector<Value>;

/// An argument or an answer. It carries its own kind, because a solution may return anything.
/// An array from a suite or a reply is packed. Asking for it as an Array unpacks it for good, so
/// go through one that may be large with `Items`.
struct Value {
    std::variant<int64_t, double, bool, std::string, Array, Foreign, PackedArray, Null> data;

    template <class Kind>
    const Kind* get_if() const {
        if constexpr (std::is_same_v<Kind, Array>) {
            if (const auto* packed = std::get_if<PackedArray>(&data)) return &packed->unpacked();
        }
        return std::get_if<Kind>(&data);
    }
    template <class Kind>
    const Kind& get() const {
        const Kind* held = get_if<Kind>();
        if (held == nullptr) throw std::bad_variant_access();
        return *held;
    }
    bool is_array() const {
        return std::holds_alternative<Array>(data) || std::holds_alternative<PackedArray>(data);
    }
    bool is_null() const { return std::holds_alternative<Null>(data); }
    bool operator==(const Value& other) const;
};

/// The items of an array, packed or not, which must outlive this. Each lasts until the next step.
class Items {
public:
    class Iterator {
    public:
        explicit Iterator(const Value& array);
        const Value& operator*() const { return packed_ != nullptr ? taken_ : plain_.front(); }
        Iterator& operator++();
        bool operator==(std::default_sentinel_t /*end*/) const {
            return packed_ == nullptr && plain_.empty();
        }

    private:
        std::span<const Value> plain_;
        /// Null at the end.
        const PackedArray* packed_;
        std::string_view rest_;
        Value taken_;
    };

    explicit Items(const Value& array) : array_(array) {}
    Iterator begin() const { return Iterator(array_); }
    static std::default_sentinel_t end() { return {}; }
    /// Reads through a packed array.
    size_t size() const;

private:
    const Value& array_;
};

inline Array to_array(const std::vector<std::string>& texts) {
    return transformed(texts, [](const std::string& text) { return Value{text}; });
}

/// Whether JSON can hold it: nothing in it is foreign, infinite or invalid Unicode.
bool is_json(const Value& value);

/// Close to JSON, but shows anything. Stops with "…" soon after `max_bytes`.
std::string to_string(const Value& value, size_t max_bytes = std::string::npos);

/// Brings `value` to `type` where that loses nothing: 7.0 to an int, 7 to a double. Otherwise
/// says which part does not fit: `[2] is the string "7", not an int`.
std::optional<std::string> conform(Value& value, const Type& type);

}  // namespace grader
