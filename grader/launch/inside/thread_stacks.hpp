#pragma once

#include <pthread.h>

#include <cstddef>

namespace grader {

/// By default every thread would reserve as much as the main stack, which is the memory limit.
inline void set_default_thread_stack(size_t bytes) {
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, bytes);
    ::pthread_setattr_default_np(&attributes);
    ::pthread_attr_destroy(&attributes);
}

}  // namespace grader
