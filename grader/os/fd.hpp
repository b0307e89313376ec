#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace grader {

/// Owns a file descriptor.
class Fd {
public:
    Fd() = default;
    explicit Fd(int number) : number_(number) {}
    Fd(Fd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Fd& operator=(Fd&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Fd() { reset(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void reset() {
        if (number_ >= 0) ::close(std::exchange(number_, -1));
    }

private:
    int number_ = -1;
};

struct Pipe {
    Fd read;
    Fd write;
};

Pipe make_pipe();
void set_nonblocking(int fd);

/// An empty file that lives in memory.
Fd memory_file();

uint64_t size_of_file(int fd);

/// A file in memory that nobody can change. Unlike a path, it needs no sandbox rule, works where
/// folders are mounted noexec, and leaves nothing behind.
Fd sealed_memory_file(std::string_view bytes);

/// Throws JudgeError naming `target` unless every byte was written.
void write_all(int fd, std::string_view bytes, const std::string& target);

/// Fills closed standard streams, so that no later descriptor is mistaken for one. Writing to
/// them still fails.
void reserve_standard_streams();

}  // namespace grader
