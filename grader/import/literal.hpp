#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace grader::importer {

constexpr size_t max_literal_depth = 20;

/// Why one example cannot be read. The others may still be.
class UnreadableExample : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value as a statement prints it, before its type is known.
struct Literal {
    /// A word is anything without quotes: 12, true, null, #, _ or abc.
    enum class Kind : std::uint8_t { word, quoted, list };

    Kind kind = Kind::word;
    std::string text;
    std::vector<Literal> items;

    bool is_list() const { return kind == Kind::list; }
    bool is_word(std::string_view word) const { return kind == Kind::word && text == word; }
    bool is_null() const { return is_word("null") || is_word("None") || is_word("NULL"); }
    bool operator==(const Literal&) const = default;
};

/// Removes one literal, `depth` lists deep, from the start of `text`. Throws UnreadableExample.
Literal take_literal(std::string_view& text, size_t depth = 0);

/// A table's cell, where a string may lack its quotes. Throws UnreadableExample.
Literal read_cell(std::string_view text);

/// For messages.
std::string excerpt(std::string_view text);
std::string excerpt(const Literal& literal);

}  // namespace grader::importer
