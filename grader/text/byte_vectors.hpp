// Looks at many bytes at once. The compiler uses vector instructions where the processor has them.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace grader {

using ByteVector = unsigned char __attribute__((vector_size(16)));
/// What comparing two gives: each byte is all ones or all zeros.
using ByteFlags = decltype(ByteVector() == ByteVector());

inline ByteVector vector_at(const char* bytes) {
    ByteVector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
}

inline uint64_t portable_bits_of(ByteFlags flags) {
    static_assert(std::endian::native == std::endian::little);
    using Halves = uint64_t __attribute__((vector_size(16)));
    // The product has one bit of each byte in its top byte.
    const auto gather = [](uint64_t half) {
        return (half & 0x8040201008040201U) * 0x0101010101010101U >> 56U;
    };
    const auto halves = std::bit_cast<Halves>(flags);
    return gather(halves[0]) | gather(halves[1]) << 8U;
}

/// A bit for each byte, and the lowest for the first.
inline uint64_t bits_of(ByteFlags flags) {
#ifdef __SSE2__
    return static_cast<unsigned>(_mm_movemask_epi8(std::bit_cast<__m128i>(flags)));
#else
    return portable_bits_of(flags);
#endif
}

constexpr size_t block_bytes = 64;

/// A bit for each byte of a block that `test` flags.
template <class Test>
uint64_t bits_in_block(const char* block, Test test) {
    const auto bits_at = [&](size_t start) {
        return bits_of(test(vector_at(block + start))) << start;
    };
    return bits_at(0) | bits_at(16) | bits_at(32) | bits_at(48);
}

/// Takes the lowest bit away, and gives its place. There must be one.
inline size_t take_lowest_bit(uint64_t& bits) {
    const auto place = static_cast<size_t>(std::countr_zero(bits));
    bits &= bits - 1;
    return place;
}

}  // namespace grader
