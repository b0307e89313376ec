#include "sandbox/inside/referred_calls.hpp"

#include <fcntl.h>
#include <sys/syscall.h>

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>

#include "sandbox/inside/system_calls.hpp"

namespace grader {
namespace {

template <class Record>
using WordsOf = std::array<uint64_t, sizeof(Record) / sizeof(uint64_t)>;

bool is_only_thread(pid_t thread) {
    const std::string path = "/proc/" + std::to_string(thread) + "/status";
    const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string status(size_t{16} << 10U, '\0');
    return ::read(file.get(), status.data(), status.size()) > 0 &&
           status.find("\nThreads:\t1\n") != std::string::npos;
}

/// A timer must not imitate a kill from outside. Its signal lies in the program's memory, where a
/// second thread could change it after the check.
void make_timer(const Caller& caller) {
    if (caller.argument(1) == 0) return caller.allow();
    if (!is_only_thread(caller.id())) return caller.finish(-ENOSYS);
    WordsOf<sigevent> event{};
    if (!caller.read(caller.argument(1), event)) return caller.finish(-EFAULT);
    const int signal = std::bit_cast<sigevent>(event).sigev_signo;
    return signal == SIGKILL || signal == SIGTERM ? caller.finish(-EPERM) : caller.allow();
}

}  // namespace

void ReferredCalls::answer(const Caller& caller) const {
    const auto number = [&](size_t index) { return static_cast<int>(caller.argument(index)); };
    const auto describe_path = [&](int folder, size_t index, int flags) {
        const bool lacks_path = caller.argument(index) == 0 && (flags & AT_EMPTY_PATH) != 0;
        const auto text = lacks_path ? "" : caller.read_path(caller.argument(index));
        if (!text) return caller.finish(-EFAULT);
        describe_file(caller, {caller.id(), folder, *text}, flags, caller.argument(index + 1));
    };
    switch (caller.call()) {
#ifdef SYS_stat
        case SYS_stat: return describe_path(AT_FDCWD, 0, 0);
        case SYS_lstat: return describe_path(AT_FDCWD, 0, AT_SYMLINK_NOFOLLOW);
        case SYS_fork:
        case SYS_vfork:
#endif
        case SYS_execve: return refuse_process(caller);
        case SYS_clone: return caller.id() == server_ ? caller.allow() : refuse_process(caller);
        case SYS_newfstatat: return describe_path(number(0), 1, number(3));
        case SYS_fstat:
            if (number(0) < 0) return caller.finish(-EBADF);
            return describe_file(caller, {caller.id(), number(0), ""}, AT_EMPTY_PATH,
                                 caller.argument(1));
        case SYS_timer_create: return make_timer(caller);
        default:
            return system_call::sets_timer(caller.call()) ? caller.allow() : caller.finish(-ENOSYS);
    }
}

void ReferredCalls::describe_file(const Caller& caller, const ProgramPath& path, int flags,
                                  uint64_t address) const {
    struct stat info {};
    if (const int failure = files_.describe(files_.redirected(path), flags, info))
        return caller.finish(failure);
    caller.finish(caller.write(address, std::bit_cast<WordsOf<struct stat>>(info)) ? 0 : -EFAULT);
}

void ReferredCalls::refuse_process(const Caller& caller) const {
    const std::array note{note_, '\0'};
    // A note that does not fit only costs an explanation.
    [[maybe_unused]] const ssize_t written = ::write(notes_.get(), note.data(), note.size());
    caller.finish(-EPERM);
}

}  // namespace grader
