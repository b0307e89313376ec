#pragma once

#include <grader/plugin_abi.h>

#include <deque>
#include <unordered_map>
#include <vector>

#include "runtimes/native/inside/reader.hpp"

namespace grader {

/// Turns the request's table of nodes into objects, and objects into the reply's table. A class's
/// callbacks come back here for each link, which only joins a work list, so depth costs no stack.
class NodeTable {
public:
    /// The callbacks read and write through these two, which are pointed at one row after another.
    NodeTable(Reader& input, std::string& output) : input_(input), output_(output) {}

    void read_table();
    void* read_link(const grader_node_class& node_class);
    void write_link(const grader_node_class& node_class, const void* node);

    /// The solution is about to run again, so a node that is met again gets a new row.
    void forget_written() { written_rows_ = decltype(written_rows_)(); }

    void write_table();

private:
    struct GivenRow {
        Reader fields;
        void* node = nullptr;
    };
    struct Unread {
        const grader_node_class* node_class;
        const GivenRow* row;
    };
    struct Unwritten {
        const grader_node_class* node_class;
        const void* node;
    };

    Reader& input_;
    std::string& output_;
    std::vector<GivenRow> given_;
    std::unordered_map<const void*, int64_t> origins_;
    std::deque<Unread> unread_;
    std::unordered_map<const void*, int64_t> written_rows_;
    std::deque<Unwritten> unwritten_;
    std::string rows_;
    uint32_t row_count_ = 0;
};

}  // namespace grader
