#include "text/line_ends.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "text/byte_vectors.hpp"

namespace grader {
namespace {

constexpr size_t section_bytes = 8 * kibibyte;

/// A bit for each LF of the block that follows a CR. `follows_return` passes from block to block.
uint64_t feeds_after_returns(const char* block, bool& follows_return) {
    const uint64_t returns = bits_in_block(block, [](ByteVector bytes) { return bytes == '\r'; });
    const uint64_t feeds = bits_in_block(block, [](ByteVector bytes) { return bytes == '\n'; });
    const bool is_split = std::exchange(follows_return, returns >> (block_bytes - 1) != 0);
    return feeds & (returns << 1U | (is_split ? 1U : 0U));
}

size_t mended_size(std::string_view text, bool follows_return) {
    size_t size = text.size();
    for (; text.size() >= block_bytes; text.remove_prefix(block_bytes))
        size -=
            static_cast<size_t>(std::popcount(feeds_after_returns(text.data(), follows_return)));
    for (const char byte : text)
        size -= std::exchange(follows_return, byte == '\r') && byte == '\n' ? 1U : 0U;
    return size;
}

void mend(std::string_view text, bool follows_return, std::string& mended) {
    mended.resize(text.size());
    char* end = mended.data();
    // Each line is copied as a whole block, and the next one overwrites what was too much.
    for (; text.size() >= 2 * block_bytes; text.remove_prefix(block_bytes)) {
        uint64_t dropped = feeds_after_returns(text.data(), follows_return);
        for (size_t start = 0; start <= block_bytes;) {
            const size_t stop = dropped != 0 ? take_lowest_bit(dropped) : block_bytes;
            std::memcpy(end, &text[start], block_bytes);
            end += stop - start;
            start = stop + 1;
        }
    }
    for (const char byte : text) {
        if (!std::exchange(follows_return, byte == '\r') || byte != '\n') *end++ = byte;
    }
    const auto size = static_cast<size_t>(end - mended.data());
    mended.resize(size + sizeof(ByteVector));
    for (size_t start = 0; start < size; start += sizeof(ByteVector)) {
        ByteVector bytes = vector_at(&mended[start]);
        bytes ^= std::bit_cast<ByteVector>(bytes == '\r') & ('\r' ^ '\n');
        std::memcpy(&mended[start], &bytes, sizeof bytes);
    }
    mended.resize(size);
}

}  // namespace

PlainLineEnds::PlainLineEnds(const ByteSource& text) {
    std::vector<uint64_t> starts{0};
    std::string buffer;
    char last = '\n';
    bool has_returns = false;
    static_assert(ByteSource::piece_bytes % section_bytes == 0);
    for (uint64_t offset = 0; offset < text.size(); offset += ByteSource::piece_bytes) {
        const std::string_view piece = text.read(offset, ByteSource::piece_bytes, buffer);
        has_returns = has_returns || piece.find('\r') != std::string_view::npos;
        for (size_t start = 0; start < piece.size(); start += section_bytes) {
            const std::string_view section = piece.substr(start, section_bytes);
            starts.push_back(starts.back() +
                             (has_returns ? mended_size(section, last == '\r') : section.size()));
            last = section.back();
        }
    }
    lacks_last_end_ = last != '\n' && last != '\r';
    if (has_returns || lacks_last_end_)
        starts_ = std::make_shared<std::vector<uint64_t>>(std::move(starts));
}

ByteSource PlainLineEnds::applied_to(ByteSource text) const {
    if (!starts_) return text;
    const auto read = [text = std::make_shared<ByteSource>(std::move(text)), starts = starts_](
                          uint64_t offset, size_t count, std::string& buffer) {
        const auto first = std::ranges::upper_bound(*starts, offset) - 1;
        const auto last = std::lower_bound(first, starts->end() - 1, offset + count);
        const uint64_t start = static_cast<uint64_t>(first - starts->begin()) * section_bytes;
        const size_t before = start > 0 ? 1 : 0;
        std::string unmended;
        std::string_view sections = text->read(
            start - before, before + static_cast<size_t>(last - first) * section_bytes, unmended);
        const bool follows_return = before > 0 && sections.starts_with('\r');
        sections.remove_prefix(std::min(before, sections.size()));
        mend(sections, follows_return, buffer);
        if (buffer.size() != *last - *first)
            throw JudgeError("a file of the case changed while it was being read");
        // Only a read to the very end gets as far as this.
        buffer += '\n';
        return std::string_view(buffer).substr(offset - *first, count);
    };
    return {starts_->back() + (lacks_last_end_ ? 1 : 0), read};
}

}  // namespace grader
