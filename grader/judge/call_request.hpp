// The bytes that ask a runner for a call; launch/inside/protocol.hpp has their form.
#pragma once

#include "model/calls.hpp"

namespace grader {

struct CallRequest {
    std::string bytes;
    /// The nodes among the arguments.
    Graph given = {};
};

/// Both throw ArgumentMisfit for what no suite would load.
CallRequest make_request(const FunctionTask& task, const Array& arguments);
/// None of the arguments may still be a `result_of`.
CallRequest make_request(const ClassTask& task, std::span<const Call> calls);

}  // namespace grader
