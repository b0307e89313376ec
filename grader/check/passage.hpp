#pragma once

#include <poll.h>
#include <sys/types.h>

#include <optional>

namespace grader {

/// One direction of a dialogue. The judge decides when the listener learns that the speaker is
/// gone, and neither ever gets SIGPIPE.
class Passage {
public:
    /// The id of one of the two programs: zero until it has started, and nothing once it has ended.
    using Party = std::optional<pid_t>;

    virtual ~Passage() = default;

    /// The programs' own ends. Say so once they have them.
    virtual int speaker_end() const = 0;
    virtual int listener_end() const = 0;
    virtual void on_ends_taken() {}

    /// What it waits for; an unused descriptor is -1.
    virtual pollfd awaited() const = 0;

    /// Does what it can without blocking. With the listener gone, it drops what comes. Returns
    /// whether it gave the listener anything new.
    virtual bool carry(Party speaker, Party listener) = 0;

    /// The speaker closed its end, and all that it said has been passed on.
    virtual bool is_exhausted() const = 0;
    virtual bool has_unheard_bytes() const = 0;
    /// The listener's pipe has no room for more.
    virtual bool is_full() const = 0;
    virtual void hang_up() = 0;
};

}  // namespace grader
