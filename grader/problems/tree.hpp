// The shape of a tree that a suite writes in level order.
#pragma once

#include <cstdint>

#include "value/value.hpp"

namespace grader {

struct LevelTree {
    static constexpr size_t gap = SIZE_MAX;
    /// In place of a number of children: any number, with null between the groups.
    static constexpr size_t any_arity = 0;

    struct Node {
        Value item;
        /// Indices into `nodes`, or gaps.
        std::vector<size_t> children = {};
    };

    size_t arity = 2;
    /// The root is the first.
    std::vector<Node> nodes = {};

    /// Takes any value. The nodes are in level order, and items that have no parent are left out.
    static LevelTree read(const Value& written, size_t arity);

    Value write(size_t root = 0) const;

    /// Each node after its first child and before the others, so that a search tree is sorted.
    std::vector<size_t> in_order() const;
};

}  // namespace grader
