#include "text/encoding.hpp"

#include <iconv.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <set>

#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

/// Null for an encoding that the C library lacks.
Converter converter_from(const std::string& encoding) {
    // The C library spells it without the hyphen that people write.
    const std::string name = ::strncasecmp(encoding.c_str(), "latin-", 6) == 0
                                 ? replace_all(encoding, "-", "")
                                 : encoding;
    iconv_t converter = ::iconv_open("UTF-8", name.c_str());
    const bool has_failed = reinterpret_cast<intptr_t>(converter) == -1;
    if (has_failed && errno == ENOMEM) throw std::bad_alloc();
    return {has_failed ? nullptr : converter, &::iconv_close};
}

struct Conversion {
    std::string text;
    /// Where the first bytes that are not in the encoding start.
    std::optional<size_t> fault_offset;
};

Conversion convert_to_utf8(std::string_view bytes, const std::string& encoding) {
    const Converter converter = converter_from(encoding);
    if (!converter) return {{}, 0};
    Conversion result;
    const auto convert_piece = [&](char** input, size_t* input_left) {
        std::array<char, 4096> piece{};
        char* output = piece.data();
        size_t room = piece.size();
        const bool is_stopped =
            ::iconv(converter.get(), input, input_left, &output, &room) == static_cast<size_t>(-1);
        const bool has_more = is_stopped && errno == E2BIG;
        result.text.append(piece.data(), output);
        return has_more;
    };
    char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
    size_t input_left = bytes.size();
    while (convert_piece(&input, &input_left)) {
    }
    // Some encodings hold a letter back, in case an accent follows.
    convert_piece(nullptr, nullptr);
    if (input_left != 0) result.fault_offset = bytes.size() - input_left;
    return result;
}

std::string convert_or_throw(std::string_view bytes, const std::string& encoding) {
    Conversion result = convert_to_utf8(bytes, encoding);
    if (!result.fault_offset) return std::move(result.text);
    throw EncodingError(
        fmt::format("the bytes at offset {} are not valid {}", *result.fault_offset, encoding));
}

const char* wide_encoding_of(std::string_view bytes) {
    const auto is_zero = [&](size_t index) { return index < bytes.size() && bytes[index] == 0; };
    if (is_zero(0) && is_zero(1)) return is_zero(3) ? nullptr : "UTF-32BE";
    if (bytes.starts_with("\xFE\xFF") || is_zero(0)) return "UTF-16BE";
    if (!bytes.starts_with("\xFF\xFE") && !is_zero(1)) return nullptr;
    return is_zero(2) && is_zero(3) ? "UTF-32LE" : "UTF-16LE";
}

std::string without_marks(std::string text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with(mark)) marks += mark.size();
    text.erase(0, marks);
    return text;
}

DecodedText decode_each_line(std::string_view bytes) {
    std::string text;
    std::set<std::string> encodings;
    while (!bytes.empty()) {
        const auto line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        bytes.remove_prefix(line.size());
        if (is_valid_utf8(line)) {
            text += line;
        } else if (const Conversion korean = convert_to_utf8(line, "CP949"); !korean.fault_offset) {
            text += korean.text;
            encodings.insert("CP949");
        } else {
            text += convert_or_throw(line, "ISO-8859-1");
            encodings.insert("ISO-8859-1");
        }
    }
    return {std::move(text), join({encodings.begin(), encodings.end()}, " and ")};
}

}  // namespace

DecodedText decode_source(std::string_view bytes,
                          const std::optional<std::string>& stated_encoding) {
    // UTF-16 that holds only ASCII passes for UTF-8.
    const char* wide = wide_encoding_of(bytes);
    if (wide == nullptr && (!stated_encoding || is_valid_utf8(bytes)))
        return decode_each_line(without_marks(std::string(bytes)));
    const std::string encoding = wide != nullptr ? wide : stated_encoding.value();
    return {without_marks(convert_or_throw(bytes, encoding)), encoding};
}

bool is_known_encoding(const std::string& name) {
    // The C library reads an empty name as the locale's, and "//IGNORE" as leave to drop bytes.
    return !name.empty() && std::isalnum(static_cast<unsigned char>(name[0])) != 0 &&
           !contains(name, "/") && converter_from(name) != nullptr;
}

std::optional<std::string> decode_unicode(std::string bytes) {
    const char* encoding = wide_encoding_of(bytes);
    if (encoding == nullptr) return without_marks(std::move(bytes));
    Conversion result = convert_to_utf8(bytes, encoding);
    if (result.fault_offset) return std::nullopt;
    return without_marks(std::move(result.text));
}

}  // namespace grader
