#pragma once

#include "check/passage.hpp"
#include "os/fd.hpp"

namespace grader {

/// The start of a dialogue, as in a package's .interaction files: "<" before each line of the
/// interactor, and ">" before each of the solution.
class Transcript {
public:
    void add(char speaker, std::string_view bytes);
    const std::string& text() const { return text_; }

private:
    std::string text_;
    char speaker_ = 0;
};

/// Stands between the two programs, and so hears all that is said.
class Relay final : public Passage {
public:
    Relay(char speaker, Transcript& transcript);

    int speaker_end() const override { return from_.write.get(); }
    int listener_end() const override { return to_.read.get(); }
    void on_ends_taken() override;
    pollfd awaited() const override;
    bool carry(Party speaker, Party listener) override;
    bool is_exhausted() const override { return !from_.read && pending_.empty(); }
    bool has_unheard_bytes() const override;
    bool is_full() const override { return is_full_; }
    void hang_up() override { to_.write.reset(); }

private:
    char speaker_;
    Transcript& transcript_;
    Pipe from_ = make_pipe();
    Pipe to_ = make_pipe();
    std::string pending_;
    bool is_full_ = false;
};

}  // namespace grader
