#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// Every type that is no array, with the plain values before `nothing`. Each has one row in
/// type.cpp, in this order.
enum class Scalar { int32, int64, real, boolean, string, character, nothing, node };

/// Nothing unless it is a type of integers. The least is one below the negative of this.
std::optional<int64_t> greatest_integer(Scalar scalar);

/// A scalar, or an array of a Type.
class Type {
public:
    Type() = default;
    Type(Scalar scalar) : scalar_(scalar) {}  // NOLINT(google-explicit-constructor): it is one

    static Type array_of(Type element);
    /// A link to an object of the class `name`, or null.
    static Type node(std::string name);

    bool is_array() const { return element_ != nullptr; }
    /// Only for an array.
    const Type& element() const { return *element_; }

    /// The scalar inside all its arrays, and how many of those there are.
    Scalar innermost() const { return is_array() ? element_->innermost() : scalar_; }
    size_t depth() const { return is_array() ? element_->depth() + 1 : 0; }

    /// The class of the nodes inside all its arrays. Empty if it holds none.
    const std::string& node_name() const { return is_array() ? element_->node_name() : node_name_; }
    bool holds_nodes() const { return innermost() == Scalar::node; }
    bool is_void() const { return innermost() == Scalar::nothing; }

    bool operator==(const Type& other) const {
        return innermost() == other.innermost() && depth() == other.depth() &&
               node_name() == other.node_name();
    }

private:
    Scalar scalar_ = Scalar::int32;
    std::string node_name_;
    std::shared_ptr<const Type> element_;
};

/// Reads a type as suites spell it: "long[][]". Nothing for one that is nested too deeply.
std::optional<Type> parse_type(std::string_view text,
                               const std::vector<std::string>& node_names = {});
std::string to_string(const Type& type);

/// "int, long, double, bool, string, char".
std::string scalar_names();

struct Parameter {
    std::string name;
    Type type;

    bool operator==(const Parameter&) const = default;
};

struct Signature {
    std::string name;
    std::vector<Parameter> parameters;
    Type returns;

    bool operator==(const Signature&) const = default;
};

/// "int solution(string[] board)".
std::string to_string(const Signature& signature);

/// A field is a scalar, a link to a node, or an array of links.
struct NodeClass {
    std::string name;
    std::vector<Parameter> fields = {};

    bool operator==(const NodeClass&) const = default;
};

/// All that a runtime knows of a function or a class.
struct Interface {
    /// The function, or the constructor under its class's name. It has only the parameters that
    /// are passed.
    Signature entry;
    std::vector<Signature> methods = {};
    bool is_class = false;
    /// Only those in use.
    std::vector<NodeClass> nodes = {};
    /// The parameter that belongs to the answer.
    std::optional<size_t> result = {};

    bool operator==(const Interface&) const = default;
};

/// Its entry, and then a line for each of its variables, so that it tells any two apart.
std::string to_string(const Interface& interface);

/// Those of GRADER_NODES, GRADER_METHODS and GRADER_RESULT that apply, as NAME=VALUE.
std::vector<std::string> environment_of(const Interface& interface);

}  // namespace grader
