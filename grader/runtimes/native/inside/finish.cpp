#include "runtimes/native/inside/finish.hpp"

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <iostream>

#include "launch/inside/frames.hpp"

namespace grader {

void flush_printed_text() {
    // After sync_with_stdio(false), cout has a buffer of its own, which is a filebuf.
    if (dynamic_cast<std::filebuf*>(std::cout.rdbuf()) != nullptr) std::cout.rdbuf()->pubsync();
    ::fflush_unlocked(stdout);
}

void finish_with(ReplyKind kind, std::string_view message) {
    flush_printed_text();
    write_text_reply(kind, message);
    ::_exit(0);
}

}  // namespace grader
