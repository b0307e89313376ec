#pragma once

#include <fcntl.h>

#include "os/byte_source.hpp"
#include "os/error.hpp"

namespace grader {

/// A whole program's standard input and output, as two files in memory that are refilled for each
/// case. Unlike pipes they can be mapped and never block, and unlike the suite's own files they can
/// be reopened as /dev/stdin with no sandbox rule.
class StreamFiles {
public:
    StreamFiles() : writable_input_(memory_file()), output_(memory_file()) {
        const std::string path = "/proc/self/fd/" + std::to_string(writable_input_.get());
        readable_input_ = Fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        if (!readable_input_) throw_errno("cannot reopen a memory file");
    }

    /// The program shares these, offsets and all.
    int input() const { return readable_input_.get(); }
    int output() const { return output_.get(); }

    /// Leaves nothing of the last case. A null `input` is an empty one.
    void refill(const ByteSource* input) {
        // The old input is overwritten, since freeing its pages and getting new ones costs more.
        const uint64_t input_bytes = input != nullptr ? input->size() : 0;
        if (::ftruncate(writable_input_.get(), static_cast<off_t>(input_bytes)) != 0 ||
            ::ftruncate(output_.get(), 0) != 0)
            throw_errno("cannot resize a memory file");
        for (const int file : {writable_input_.get(), readable_input_.get(), output_.get()})
            ::lseek(file, 0, SEEK_SET);
        if (input != nullptr) input->copy_to(writable_input_.get(), "the input of the case");
    }

private:
    Fd writable_input_;
    Fd readable_input_;
    Fd output_;
};

}  // namespace grader
