#include "text/display.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cwchar>

#include "text/locale_scope.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

std::string spaces_to(std::string_view text, size_t width) {
    return std::string(width - std::min(width, display_width(text)), ' ');
}

}  // namespace

bool is_control(char32_t point) {
    const bool sets_direction = point == 0x061C || point == 0x200E || point == 0x200F ||
                                (point >= 0x202A && point <= 0x202E) ||
                                (point >= 0x2066 && point <= 0x2069);
    return point < 0x20 || (point >= 0x7F && point <= 0x9F) || sets_direction || point == 0x2028 ||
           point == 0x2029 || point == 0xFFFE || point == 0xFFFF;
}

std::string shortened(std::string_view text, size_t max_bytes) {
    if (text.size() <= max_bytes) return std::string(text);
    const size_t end_start = cut_utf8(text, text.size() - max_bytes / 4).size();
    return fmt::format("{}…{}", cut_utf8(text, max_bytes - max_bytes / 4), text.substr(end_start));
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t point = take_code_point(text);
        if (point == '\n') {
            result += "\\n";
        } else if (point == '[' && result.ends_with("##")) {
            result += "\\x5b";  // CI runners obey ##[command] anywhere in a line.
        } else if (point == invalid_code_point || (point < 0x80 && is_control(point))) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
        } else if (is_control(point)) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
        } else {
            result += before.substr(0, before.size() - text.size());
        }
    }
    return result;
}

std::string printable_lines(std::string_view text, std::string_view margin) {
    std::string result;
    for (const std::string_view line : split_lines(text)) {
        result += fmt::format("{}{}\n", margin, printable(replace_all(line, "\t", "    ")));
    }
    return result;
}

size_t display_width(std::string_view text) {
    const Utf8Locale locale;
    size_t width = 0;
    while (!text.empty()) {
        const int columns = ::wcwidth(static_cast<wchar_t>(take_code_point(text)));
        width += columns < 0 ? 1 : static_cast<size_t>(columns);
    }
    return width;
}

std::string pad_right(std::string_view text, size_t width) {
    return std::string(text) + spaces_to(text, width);
}

std::string pad_left(std::string_view text, size_t width) {
    return spaces_to(text, width) + std::string(text);
}

std::string shell_quote(std::string_view text) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("_-./,:+@%").find(static_cast<char>(byte)) != std::string::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    if (printable(text) == text) return "'" + replace_all(text, "'", "'\\''") + "'";
    std::string escaped;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        escaped += is_plain(code) ? std::string(1, byte) : fmt::format("\\x{:02x}", code);
    }
    return "$'" + escaped + "'";
}

std::string count_of(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace grader
