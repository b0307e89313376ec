#include "formats/json/output_limit.hpp"

#include <algorithm>

#include "value/wire.hpp"

namespace grader {

namespace {

/// With the table of nodes that a reply carries for a value of `bytes`, in which each node takes
/// at least a number's room.
uint64_t with_node_table(uint64_t bytes, const NodeTypes& nodes) {
    constexpr uint64_t number_bytes = 9;
    constexpr uint64_t row_header_bytes = 5 + 2 * number_bytes;
    uint64_t row_bytes = 0;
    for (const NodeType& node : nodes)
        row_bytes = std::max(row_bytes, row_header_bytes + number_bytes * node.shape.fields.size());
    return bytes + bytes / number_bytes * row_bytes;
}

}  // namespace

uint64_t answer_output_bytes(const Case& test, const Task& task) {
    // The size, kind, reusability and call time that come before a function's answer.
    constexpr size_t reply_header_bytes = 14;
    const auto answer_bytes = [&]() -> uint64_t {
        return test.has_answer() ? reply_header_bytes + encoded_size(*test.call().answer) : 0;
    };
    return visit_kind(
        task.kind,
        [&](const FunctionTask& function) -> uint64_t {
            uint64_t bytes = answer_bytes();
            // Such a reply may hold more of the arguments than the answer shows.
            if (function.rules.result || function.rules.notation) {
                for (const Value& argument : test.call().arguments)
                    bytes = std::max<uint64_t>(bytes, reply_header_bytes + encoded_size(argument));
            }
            return function.answer_type().holds_nodes() ? with_node_table(bytes, function.nodes)
                                                        : bytes;
        },
        [&](const ClassTask& own) -> uint64_t {
            const auto returns_nodes = [](const Method& method) {
                return method.signature.returns.holds_nodes();
            };
            return std::ranges::any_of(own.methods, returns_nodes)
                       ? with_node_table(answer_bytes(), own.nodes)
                       : answer_bytes();
        },
        [&](const ProgramTask&) -> uint64_t { return test.program().answer_bytes().size(); },
        [](const auto&) -> uint64_t { return 0; });
}

int64_t unstated_output_mb(uint64_t largest_answer_bytes) {
    const auto whole_mb = static_cast<int64_t>(largest_answer_bytes / mebibyte);
    return std::clamp(2 * (whole_mb + 1), Limits().output_mb, max_output_mb);
}

}  // namespace grader
