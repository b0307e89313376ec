// Also linked into whole programs, whose own globals may be named like the C library's functions.
#pragma once

#include <unistd.h>

#include <array>
#include <cerrno>
#include <string_view>

#include "launch/inside/protocol.hpp"

extern "C" ssize_t write_bytes(int, const void*, size_t) __asm__("__write");
extern "C" int control_file(int, int, ...) __asm__("__fcntl");

namespace grader {

/// A solution's child may hold a file of its own under that number.
inline bool holds_notes_pipe() {
    // Their header also declares the functions that a preloaded library replaces.
    enum { get_flags = 3, access_mode = 3, write_only = 1, non_blocking = 04000 };
    return (control_file(notes_fd, get_flags) & (access_mode | non_blocking)) ==
           (write_only | non_blocking);
}

inline void send_note(NoteKind kind, std::string_view text = {}) {
    const int cause = errno;
    // A full pipe would block a runtime that writes to it through a descriptor of its own.
    static std::array<int, 2> sent{};
    if (++sent[kind == NoteKind::refused_file ? 1 : 0] > 200) return;
    std::array<char, 256> note{static_cast<char>(kind)};
    size_t size = 1;
    for (const char letter : text) {
        if (size + 1 < note.size()) note[size++] = letter;
    }
    if (holds_notes_pipe()) write_bytes(notes_fd, note.data(), size + 1);
    errno = cause;
}

/// Call it after an attempt to open `path` has failed.
inline void note_refused_file(const char* path) {
    if (path == nullptr || (errno != ENOENT && errno != EACCES)) return;
    // Runtimes look for many files of the system that are not there, and do without its settings.
    const std::string_view name = path;
    bool is_authors = !name.starts_with('/');
    for (const std::string_view data : {"/tmp/", "/opt/", "/srv/", "/data/"})
        is_authors = is_authors || (errno == EACCES && name.starts_with(data));
    for (const std::string_view home : {"/home/", "/Users/", "/root/", "/mnt/"})
        is_authors = is_authors || name.starts_with(home);
    if (is_authors) send_note(NoteKind::refused_file, name);
}

template <class Stream>
Stream* noting_file(Stream* opened, const char* path) {
    if (opened == nullptr) note_refused_file(path);
    return opened;
}

inline void* noting_memory(void* allocated, size_t size) {
    if (allocated == nullptr && size > 0) send_note(NoteKind::refused_memory);
    return allocated;
}

}  // namespace grader
