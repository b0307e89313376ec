// Preloaded into runtimes, to tell the judge of the files and memory that a solution was refused.
// It does without <cstdio> and <cstdlib>, whose declarations of these functions vary.

#include <dlfcn.h>

#include "launch/inside/notes/refusals.hpp"

namespace {

/// Calls the function that this library hides, which may belong to the runtime's own allocator.
template <auto Own, class... Arguments>
auto call_next(const char* name, Arguments... arguments) {
    static decltype(Own) next = nullptr;
    if (next == nullptr) next = reinterpret_cast<decltype(Own)>(::dlsym(RTLD_NEXT, name));
    return next(arguments...);
}

int noting_descriptor(int opened, const char* path) {
    if (opened < 0) grader::note_refused_file(path);
    return opened;
}

/// Runtimes find out how much they may reserve by asking for too much, with no access.
void* noting_mapping(void* mapped, int protection) {
    if (reinterpret_cast<intptr_t>(mapped) == -1 && errno == ENOMEM && protection != 0)
        grader::send_note(grader::NoteKind::refused_memory);
    return mapped;
}

}  // namespace

using grader::noting_file;
using grader::noting_memory;

extern "C" {

void* malloc(size_t size) {
    return noting_memory(call_next<malloc>("malloc", size), size);
}

void* calloc(size_t count, size_t size) {
    // Before glibc 2.34, dlsym calls this, and manages without.
    static bool is_looking = false;
    static decltype(&calloc) next = nullptr;
    if (next == nullptr) {
        if (is_looking) return nullptr;
        is_looking = true;
        next = reinterpret_cast<decltype(next)>(::dlsym(RTLD_NEXT, "calloc"));
    }
    return noting_memory(next(count, size), count * size);
}

void* realloc(void* memory, size_t size) {
    return noting_memory(call_next<realloc>("realloc", memory, size), size);
}

void* aligned_alloc(size_t alignment, size_t size) {
    return noting_memory(call_next<aligned_alloc>("aligned_alloc", alignment, size), size);
}

int posix_memalign(void** memory, size_t alignment, size_t size) {
    const int error = call_next<posix_memalign>("posix_memalign", memory, alignment, size);
    if (error == ENOMEM) grader::send_note(grader::NoteKind::refused_memory);
    return error;
}

void* mmap(void* at, size_t size, int protection, int flags, int file, off_t offset) {
    return noting_mapping(call_next<mmap>("mmap", at, size, protection, flags, file, offset),
                          protection);
}

void* mmap64(void* at, size_t size, int protection, int flags, int file, off_t offset) {
    return noting_mapping(call_next<mmap64>("mmap64", at, size, protection, flags, file, offset),
                          protection);
}

/// Pools of processes make their locks first, and so fail before they fork.
void* sem_open(const char* name, int flags, unsigned mode, unsigned value) {
    void* opened = call_next<sem_open>("sem_open", name, flags, mode, value);
    if (opened == nullptr && errno == EACCES) grader::send_note(grader::NoteKind::refused_process);
    return opened;
}

int open(const char* path, int flags, unsigned mode) {
    return noting_descriptor(call_next<open>("open", path, flags, mode), path);
}

int open64(const char* path, int flags, unsigned mode) {
    return noting_descriptor(call_next<open64>("open64", path, flags, mode), path);
}

void* fopen(const char* path, const char* mode) {
    return noting_file(call_next<fopen>("fopen", path, mode), path);
}

void* fopen64(const char* path, const char* mode) {
    return noting_file(call_next<fopen64>("fopen64", path, mode), path);
}

void* freopen(const char* path, const char* mode, void* stream) {
    return noting_file(call_next<freopen>("freopen", path, mode, stream), path);
}

void* freopen64(const char* path, const char* mode, void* stream) {
    return noting_file(call_next<freopen64>("freopen64", path, mode, stream), path);
}

}  // extern "C"
