#pragma once

#include <unistd.h>

#include "os/file.hpp"
#include "result/results_writer.hpp"

namespace grader {

/// A FILE that the user named for output; "-" is standard output.
class OutputFile {
public:
    /// Throws InputError before any work is done, if it cannot be written or is one of `inputs`.
    OutputFile(std::string name, const std::vector<fs::path>& inputs);

    void write(std::string_view bytes) const;
    /// For a text that is too long to hold. `produce` hands its pieces to the function it is given.
    void write_pieces(const std::function<void(const TextSink&)>& produce) const;

    /// Standard output then holds nothing else.
    static int text_stream_beside(const std::optional<std::string>& name) {
        return name == "-" ? STDERR_FILENO : STDOUT_FILENO;
    }

private:
    std::string name_;
};

}  // namespace grader
