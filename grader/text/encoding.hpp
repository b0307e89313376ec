#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace grader {

/// Bytes that are no text in some encoding. The message names it, and the offset.
class EncodingError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct DecodedText {
    std::string text;
    /// What it was read as: empty for UTF-8, and "CP949 and ISO-8859-1" where lines differ.
    std::string encoding;
};

/// Makes UTF-8 of source code, without any byte order mark. UTF-8, UTF-16 and UTF-32 are read as by
/// `decode_unicode`, and the rest in `stated_encoding`. With none stated, it is read by lines: one
/// that is not UTF-8 is read as CP949, or else as Latin-1. That keeps the literals of a UTF-8 file
/// right when a pasted comment is not. Throws EncodingError.
DecodedText decode_source(std::string_view bytes,
                          const std::optional<std::string>& stated_encoding);

bool is_known_encoding(const std::string& name);

/// Converts UTF-16 or UTF-32 to UTF-8 and drops any byte order mark. Without a mark, the zero
/// bytes of a first ASCII character tell. Other bytes pass unchanged. Gives nothing for UTF-16 or
/// UTF-32 that is cut or malformed.
std::optional<std::string> decode_unicode(std::string bytes);

}  // namespace grader
