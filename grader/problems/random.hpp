#pragma once

#include <cstdint>
#include <random>

namespace grader {

/// The same seed gives the same numbers on any machine: the standard fixes this engine's output,
/// but not that of its distributions. Draw once a statement, because the order in which operands
/// are evaluated differs between compilers.
class Random {
public:
    explicit Random(uint64_t seed) : engine_(seed) {}

    /// One of many streams for a seed, so that each input can be made without those before it.
    Random(uint64_t seed, uint64_t stream) : engine_(Random(seed).bits() + stream) {}

    uint64_t bits() { return engine_(); }

    /// From 0 to `count` - 1. The bias is below 2^-32.
    int below(int count) { return static_cast<int>(bits() % static_cast<uint64_t>(count)); }

    /// Both ends included.
    int between(int least, int most) { return least + below(most - least + 1); }

    bool chance(int percent) { return below(100) < percent; }

    template <class Items>
    const auto& pick(const Items& items) {
        return items[bits() % items.size()];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace grader
