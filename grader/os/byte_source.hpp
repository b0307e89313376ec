#pragma once

#include "os/fd.hpp"
#include "os/file.hpp"

namespace grader {

/// Text in memory or a file of any size, to be read in pieces. A failed read is a JudgeError.
class ByteSource {
public:
    static constexpr size_t piece_bytes = 64 * kibibyte;

    /// These two borrow what they are given. The descriptor's offset is left alone.
    explicit ByteSource(std::string_view text) : text_(text), size_(text.size()) {}
    explicit ByteSource(int file);

    /// Bytes that are made as they are read. It is asked for none past `size`, and gives all.
    using Reader = std::function<std::string_view(uint64_t offset, size_t count, std::string&)>;
    ByteSource(uint64_t size, Reader reader) : size_(size), reader_(std::move(reader)) {}

    static ByteSource open(const fs::path& path);

    uint64_t size() const { return size_; }
    void drop_last(uint64_t count) { size_ -= count; }

    /// Up to `count` bytes, which may lie in `buffer`; none only at the end.
    std::string_view read(uint64_t offset, size_t count, std::string& buffer) const;
    std::string part(uint64_t offset, size_t count) const;

    /// Writes all from `offset` on to `file`, whose name in an error is `target`.
    void copy_to(int file, const std::string& target, uint64_t offset = 0) const;
    void copy_to(const fs::path& path, uint64_t offset = 0) const;

private:
    std::string_view text_;
    uint64_t size_ = 0;
    int file_ = -1;
    Fd owned_;
    Reader reader_;
};

}  // namespace grader
