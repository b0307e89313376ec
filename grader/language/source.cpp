#include "language/source.hpp"

#include "text/encoding.hpp"

namespace grader {

std::optional<std::string> source_text(const Source& source) {
    const auto bytes = decode_unicode(source.bytes);
    return bytes ? std::optional(decode_legacy_lines(*bytes)) : std::nullopt;
}

Array companions_value(const Source& source) {
    Array parts{{source.path}};
    for (const auto& [path, text] : source.companions) parts.insert(parts.end(), {{path}, {text}});
    return parts;
}

Compiled undecodable(const Source& source) {
    return {.errors = source.file_name + " is not text, or is damaged UTF-16"};
}

}  // namespace grader
