#include "language/gcc_errors.hpp"

#include "text/strings.hpp"

namespace grader {

std::string first_errors(std::string_view output) {
    constexpr size_t max_lines = 30;
    constexpr size_t max_line_bytes = 300;
    std::vector<std::string> lines;
    for (std::string_view line : split_lines(output)) {
        if (line.starts_with("collect2:") || line.starts_with("compilation terminated") ||
            contains(line, ".o: in function") || contains(line, "ld: final link failed")) {
            continue;
        }
        if (const size_t linker = line.find("ld: ");
            line.starts_with('/') && linker != std::string::npos) {
            line.remove_prefix(linker + 4);
        }
        while (line.starts_with("./")) line.remove_prefix(2);
        std::string shown(line);
        const size_t section = shown.find(":(.");
        const size_t section_end = shown.find("): ", section);
        if (section_end != std::string::npos) shown.erase(section, section_end + 1 - section);
        shown = shown.substr(0, max_line_bytes);
        if (lines.size() < max_lines && (lines.empty() || lines.back() != shown))
            lines.push_back(shown);
    }
    return join(lines, "\n");
}

}  // namespace grader
