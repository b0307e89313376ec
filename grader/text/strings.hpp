#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// Lines without their LF or CRLF. A final line break starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

std::vector<std::string> split_words(const std::string& text);
std::string_view trim(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// Past `most` of them, it ends in ", and 3 more".
std::string join_first(std::vector<std::string> parts, size_t most, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& candidates,
                                        size_t max_edits = std::string::npos);

/// A shell pattern in which `*` also matches a slash, and `?` one character.
bool glob_matches(const std::string& pattern, const std::string& text);

/// Also where `pattern` is the very name, brackets and all.
inline bool name_matches(const std::string& pattern, const std::string& name) {
    return name == pattern || glob_matches(pattern, name);
}

/// The pattern that matches only `text`.
std::string glob_escape(std::string_view text);

/// Changes ASCII letters only.
std::string in_lowercase(std::string text);

}  // namespace grader
