#include "formats/generation.hpp"

#include "text/strings.hpp"

namespace grader {

std::string with_plain_line_ends(std::string_view text) {
    std::string plain = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
    if (!plain.empty() && !plain.ends_with('\n')) plain += '\n';
    return plain;
}

}  // namespace grader
