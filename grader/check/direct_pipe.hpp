#pragma once

#include "check/passage.hpp"
#include "os/fd.hpp"

namespace grader {

/// One pipe from the speaker to the listener, which costs a turn nothing and hears nothing. The
/// judge keeps both ends open, and so must look for itself whether a program has closed its own.
class DirectPipe final : public Passage {
public:
    DirectPipe();

    int speaker_end() const override { return pipe_.write.get(); }
    int listener_end() const override { return pipe_.read.get(); }
    pollfd awaited() const override;
    bool carry(Party speaker, Party listener) override;
    bool is_exhausted() const override { return is_exhausted_; }
    bool has_unheard_bytes() const override;
    bool is_full() const override;
    void hang_up() override { pipe_.write.reset(); }

private:
    Pipe pipe_ = make_pipe();
    bool is_exhausted_ = false;
    bool is_dropping_ = false;
};

}  // namespace grader
