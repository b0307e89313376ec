#include "text/strings.hpp"

#include <fnmatch.h>
#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <sstream>

#include "text/locale_scope.hpp"

namespace grader {
namespace {

/// Levenshtein distance, ignoring case.
size_t edit_distance(std::string_view left, std::string_view right) {
    const auto fold = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    std::vector<size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < row.size(); ++column) {
            const size_t replaced = diagonal + (fold(letter) == fold(right[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
    }
    return lines;
}

std::vector<std::string> split_words(const std::string& text) {
    std::istringstream stream(text);
    stream.exceptions(std::ios::badbit);  // Or it would end early when memory runs out.
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string join_first(std::vector<std::string> parts, size_t most, std::string_view separator) {
    if (parts.size() <= most) return join(parts, separator);
    const size_t rest = parts.size() - most;
    parts.resize(most);
    return join(parts, separator) + ", and " + std::to_string(rest) + " more";
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& candidates,
                                        size_t max_edits) {
    constexpr size_t longest_word = 200;
    if (word.size() > longest_word) return std::nullopt;
    std::optional<std::string> nearest;
    size_t bound = std::min(max_edits, std::max<size_t>(2, word.size() / 2)) + 1;
    for (const std::string& candidate : candidates) {
        const size_t distance = edit_distance(word, candidate);
        if (distance < bound && distance < candidate.size()) {
            bound = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

bool glob_matches(const std::string& pattern, const std::string& text) {
    const Utf8Locale locale;
    return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::string glob_escape(std::string_view text) {
    std::string pattern;
    for (const char letter : text) {
        if (contains("*?[\\", std::string_view(&letter, 1))) pattern += '\\';
        pattern += letter;
    }
    return pattern;
}

std::string in_lowercase(std::string text) {
    for (char& letter : text)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

}  // namespace grader
