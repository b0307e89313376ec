#include "text/utf8.hpp"

#include <spdlog/fmt/fmt.h>
#include <utf8proc.h>

#include <cstring>

namespace grader {
namespace {

constexpr size_t max_character_bytes = 4;

/// The size of the first character, or a negative number if it is malformed.
utf8proc_ssize_t read_character(std::string_view text, utf8proc_int32_t& point) {
    return ::utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                              std::ssize(text), &point);
}

/// The size of a start of `text` that is ASCII, and so needs no call of the library: 8, 1 or 0.
size_t ascii_size(std::string_view text) {
    uint64_t word = 0;
    if (text.size() < sizeof word) return 0;
    std::memcpy(&word, text.data(), sizeof word);
    if ((word & 0x8080808080808080) == 0) return sizeof word;
    return static_cast<unsigned char>(text[0]) < 0x80 ? 1 : 0;
}

template <class Replace>
std::string replace_malformed(std::string_view text, Replace replace) {
    std::string result;
    while (true) {
        const size_t valid = valid_utf8_prefix(text);
        result += text.substr(0, valid);
        if (valid == text.size()) return result;
        result += replace(static_cast<unsigned char>(text[valid]));
        text.remove_prefix(valid + 1);
    }
}

}  // namespace

char32_t take_code_point(std::string_view& text) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size = read_character(text, point);
    text.remove_prefix(size > 0 ? static_cast<size_t>(size) : 1);
    return size > 0 ? static_cast<char32_t>(point) : invalid_code_point;
}

size_t valid_utf8_prefix(std::string_view text) {
    std::string_view rest = text;
    while (!rest.empty()) {
        auto size = static_cast<utf8proc_ssize_t>(ascii_size(rest));
        utf8proc_int32_t point = 0;
        if (size == 0) size = read_character(rest, point);
        if (size < 0) break;
        rest.remove_prefix(static_cast<size_t>(size));
    }
    return text.size() - rest.size();
}

std::string to_valid_utf8(std::string_view text) {
    return replace_malformed(text, [](unsigned char) { return "\uFFFD"; });
}

std::string escape_invalid_utf8(std::string_view text) {
    return replace_malformed(text,
                             [](unsigned char byte) { return fmt::format("\\x{:02x}", byte); });
}

std::string_view cut_utf8(std::string_view text, size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    for (size_t back = 1; back < max_character_bytes && back <= max_bytes; ++back) {
        std::string_view rest = text.substr(max_bytes - back);
        take_code_point(rest);
        if (text.size() - rest.size() > max_bytes) return text.substr(0, max_bytes - back);
    }
    return text.substr(0, max_bytes);
}

}  // namespace grader
