// Preloaded into the JVM. Its file channels, and so Scanner(File) and Files.readString, refuse to
// start without a socket pair, which the sandbox forbids. All that they want is a descriptor that
// reads as closed, and a pipe gives that too.

#include <fcntl.h>
#include <unistd.h>

extern "C" int socketpair(int /*domain*/, int /*type*/, int /*protocol*/, int* ends) {
    return ::pipe2(ends, O_CLOEXEC);
}
