#pragma once

#include <memory>

#include "os/byte_source.hpp"

namespace grader {

/// Reads text with each CRLF or lone CR as LF, and with an LF at its end unless it is empty. It
/// keeps no copy, only where each section of the text starts once it is mended.
class PlainLineEnds {
public:
    explicit PlainLineEnds(const ByteSource& text);

    bool changes_text() const { return starts_ != nullptr; }

    /// `text` must hold the bytes that this was made from.
    ByteSource applied_to(ByteSource text) const;

private:
    /// Then comes the end of the last section. Null if there is nothing to mend.
    std::shared_ptr<const std::vector<uint64_t>> starts_;
    bool lacks_last_end_ = false;
};

}  // namespace grader
