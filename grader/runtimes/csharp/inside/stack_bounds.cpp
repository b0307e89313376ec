// Preloaded into a suite's build in C#. .NET asks where its first thread's stack lies, and the C
// library looks in /proc/self/maps, which is open only to the first process of a sandbox.

#include <dlfcn.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

extern "C" int pthread_getattr_np(pthread_t thread, pthread_attr_t* attributes) noexcept {
    const auto next =
        reinterpret_cast<decltype(&pthread_getattr_np)>(::dlsym(RTLD_NEXT, "pthread_getattr_np"));
    const int error = next(thread, attributes);
    rlimit stack{};
    if (error != EACCES || ::getrlimit(RLIMIT_STACK, &stack) != 0) return error;
    // The kernel puts the program's name in the stack's last page.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    char* name = reinterpret_cast<char*>(::getauxval(AT_EXECFN));
    char* end = name + std::strlen(name);
    const auto page = static_cast<size_t>(::getpagesize());
    char* top = end + (page - reinterpret_cast<size_t>(end) % page);
    ::pthread_attr_init(attributes);
    return ::pthread_attr_setstack(attributes, top - stack.rlim_cur, stack.rlim_cur);
}
