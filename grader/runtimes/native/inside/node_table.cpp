#include "runtimes/native/inside/node_table.hpp"

namespace grader {

void NodeTable::read_table() {
    given_.resize(input_.length());
    origins_.reserve(given_.size());
    for (GivenRow& row : given_) {
        const uint32_t size = input_.length();
        input_.integer();  // The class, which each link to the row knows too.
        row.fields = input_;
        for (uint32_t field = 1; field < size; ++field) input_.skip_value();
    }
}

void* NodeTable::read_link(const grader_node_class& node_class) {
    if (input_.skip_null()) return nullptr;
    const int64_t index = input_.integer();
    GivenRow& row = given_.at(static_cast<size_t>(index));
    if (row.node != nullptr) return row.node;
    row.node = node_class.create();
    origins_[row.node] = index;
    unread_.push_back({&node_class, &row});
    // An outer call is already working through the list.
    if (unread_.size() > 1) return row.node;

    const Reader after_link = input_;
    for (; !unread_.empty(); unread_.pop_front()) {
        const Unread next = unread_.front();
        input_ = next.row->fields;
        next.node_class->read_fields(next.row->node);
    }
    input_ = after_link;
    return row.node;
}

void NodeTable::write_link(const grader_node_class& node_class, const void* node) {
    if (node == nullptr) {
        output_ += static_cast<char>(wire::null);
        return;
    }
    const auto [row, is_new] = written_rows_.try_emplace(node, row_count_);
    wire::put_tagged(output_, wire::integer, row->second);
    if (!is_new) return;
    ++row_count_;
    unwritten_.push_back({&node_class, node});
    if (unwritten_.size() > 1) return;

    output_.swap(rows_);
    for (; !unwritten_.empty(); unwritten_.pop_front()) {
        const Unwritten next = unwritten_.front();
        const auto origin = origins_.find(next.node);
        wire::put_tagged(output_, wire::array,
                         static_cast<uint32_t>(2 + next.node_class->field_count));
        wire::put_tagged(output_, wire::integer, static_cast<int64_t>(next.node_class->index));
        wire::put_tagged(output_, wire::integer, origin != origins_.end() ? origin->second : -1);
        next.node_class->write_fields(next.node);
    }
    output_.swap(rows_);
}

void NodeTable::write_table() {
    wire::put_tagged(output_, wire::array, row_count_);
    output_ += rows_;
}

}  // namespace grader
