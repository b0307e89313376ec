#include "problems/tree.hpp"

namespace grader {

LevelTree LevelTree::read(const Value& written, size_t arity) {
    LevelTree tree{arity};
    if (!written.is_array()) return tree;
    size_t parent = 0;
    size_t position = 0;
    for (const Value& item : Items(written)) {
        if (position++ == 0) {
            if (item.is_null()) break;
            tree.nodes.push_back({item});
        } else if (arity == any_arity && item.is_null()) {
            if (position > 2) ++parent;
        } else if (parent < tree.nodes.size()) {
            tree.nodes[parent].children.push_back(item.is_null() ? gap : tree.nodes.size());
            if (!item.is_null()) tree.nodes.push_back({item});
            if (tree.nodes[parent].children.size() == arity) ++parent;
        }
    }
    for (Node& node : tree.nodes) node.children.resize(std::max(arity, node.children.size()), gap);
    return tree;
}

Value LevelTree::write(size_t root) const {
    if (root >= nodes.size()) return {Array()};
    Array items{nodes[root].item};
    std::vector<size_t> queue{root};
    for (size_t next = 0; next < queue.size(); ++next) {
        if (arity == any_arity) items.push_back({Null()});
        for (const size_t child : nodes[queue[next]].children) {
            if (child != gap) {
                queue.push_back(child);
                items.push_back(nodes[child].item);
            } else if (arity != any_arity) {
                items.push_back({Null()});
            }
        }
    }
    while (items.back().is_null()) items.pop_back();
    return {std::move(items)};
}

std::vector<size_t> LevelTree::in_order() const {
    std::vector<size_t> order;
    std::vector<std::pair<size_t, bool>> stack;
    if (!nodes.empty()) stack.emplace_back(0, false);
    while (!stack.empty()) {
        const auto [node, is_due] = stack.back();
        stack.pop_back();
        if (node == gap) continue;
        if (is_due) {
            order.push_back(node);
            continue;
        }
        const std::vector<size_t>& children = nodes[node].children;
        for (size_t index = children.size(); index > 1; --index)
            stack.emplace_back(children[index - 1], false);
        stack.emplace_back(node, true);
        if (!children.empty()) stack.emplace_back(children[0], false);
    }
    return order;
}

}  // namespace grader
