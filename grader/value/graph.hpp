// Between a suite's way of writing nodes and the objects that they stand for. Nothing here recurses
// along links, so depth costs no stack.
#pragma once

#include <functional>
#include <stdexcept>

#include "value/node_type.hpp"
#include "value/value.hpp"

namespace grader {

struct GraphNode {
    /// An index into the NodeTypes.
    size_t type = 0;
    /// One for each field of its class. A link is the index of a node in the graph, or Null.
    Array fields = {};
    /// In a reply: its index among the nodes that were given, if it is one of them.
    std::optional<size_t> origin = {};
};

using Graph = std::vector<GraphNode>;

/// Says which part does not fit, as `conform` does: `[2] has no parent`, `has a cycle`.
struct Misfit : std::runtime_error {
    using std::runtime_error::runtime_error;

    /// The same fault, in the item at `index` of an array.
    Misfit within(size_t index) const;
    /// As a sentence about `subject`: "answer[2] has...", "the answer has...".
    std::string about(const std::string& subject) const;
};

/// Converts each item of what must be an array of `type`. Throws Misfit, with the item's place.
Value map_items(const Value& array, const Type& type,
                const std::function<Value(const Value&)>& convert);

/// Adds the nodes of `written` to `graph`, in the order written, and gives a link to the first, or
/// arrays of such links where `type` is an array. Throws Misfit.
Value to_graph(const Value& written, const Type& type, const NodeTypes& types, Graph& graph,
               std::optional<Notation> notation = {});

/// What a notation writes for a node's own data: its one scalar, or a row of them. Throws Misfit.
Value conform_node_data(Value data, const NodeType& type);
Value data_of(const GraphNode& node, const NodeType& type);

/// Writes answers from a graph that cannot be trusted, but for the number of each node's fields.
class GraphWriter {
public:
    /// `given` are the nodes that origins refer to.
    GraphWriter(const NodeTypes& types, const Graph& graph, const Graph& given)
        : types_(types), graph_(graph), given_(given), visits_(graph.size()) {}

    /// Throws Misfit.
    Value write(const Value& links, const Type& type, std::optional<Notation> notation = {},
                bool demands_copy = false);

private:
    class Walk;
    struct Visit {
        /// The walk that last met the node, and the node's place in it.
        size_t walk = 0;
        size_t place = 0;
    };

    const NodeTypes& types_;
    const Graph& graph_;
    const Graph& given_;
    std::vector<Visit> visits_;
    size_t walks_ = 0;
    size_t steps_ = 0;
};

}  // namespace grader
