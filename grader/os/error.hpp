#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace grader {

/// Bad usage or a bad input file: the user's to fix, and exit 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The judge's or the machine's fault. It ends as `JE` or exit 3, never as a solution's failure.
class JudgeError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline std::string errno_text(int code = errno) {
    return std::generic_category().message(code);
}

[[noreturn]] inline void throw_errno(const std::string& what, int code = errno) {
    throw JudgeError(what + ": " + errno_text(code));
}

/// Errors that say nothing about the file that was asked for.
inline bool is_machine_fault(int code) {
    return code == EMFILE || code == ENFILE || code == ENOMEM || code == EIO;
}

/// For a file or folder that the user named.
[[noreturn]] inline void throw_unreadable(const std::string& path, int code) {
    if (is_machine_fault(code)) throw_errno("cannot read " + path, code);
    throw InputError(path + ": " + errno_text(code));
}

}  // namespace grader
