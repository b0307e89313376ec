#pragma once

#include <array>
#include <cstddef>

namespace grader {

/// Where a block was allocated, innermost call first, and null after the last.
using AllocationStack = std::array<void*, 12>;

AllocationStack allocation_stack_of(const void* block);

/// Sums up leaked blocks. It allocates nothing.
class LeakReport {
public:
    void add(const AllocationStack& stack, size_t bytes);
    bool is_empty() const { return all_.blocks == 0; }
    /// Prints it to standard error, with the first few places, and aborts.
    [[noreturn]] void end_process() const;

private:
    struct Place {
        AllocationStack stack{};
        size_t bytes = 0;
        size_t blocks = 0;
    };

    Place all_;
    std::array<Place, 3> places_;
};

}  // namespace grader
