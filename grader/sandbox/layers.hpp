#pragma once

#include <string>
#include <vector>

namespace grader {

struct Layer {
    std::string name;
    /// Why this machine lacks the layer, and what to do; empty if it has it.
    std::string fault;
    std::string detail;
    /// With it, the warden takes calls by user notification.
    bool has_listener = false;
    /// The broker can run beside it.
    bool allows_tracing = false;
};

/// Tries each layer of the sandbox. The first is landlock, or broker where only that works. A
/// layer named stat is listed only where it is missing.
std::vector<Layer> probe_layers();

}  // namespace grader
