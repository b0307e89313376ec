// Tells code from comments and strings, so that no choice rests on what those say. It takes linear
// time, and accepts any bytes.
#pragma once

#include <span>

#include "submission/syntax.hpp"

namespace grader {

struct Token {
    /// A word is a name, a keyword or a number. A symbol is one character.
    enum class Kind { word, symbol, string };

    Kind kind;
    /// A view of the source. That of a string lacks its quotes.
    std::string_view text;
    /// No other token stands before it on its line.
    bool starts_line = false;

    /// Never true of a string.
    bool is(std::string_view code) const { return kind != Kind::string && text == code; }
};

using Tokens = std::span<const Token>;

/// Comments give none. Code that a string interpolates gives its own.
std::vector<Token> tokens_of(std::string_view text, const Syntax& syntax);

/// The text with spaces in place of its comments and strings, so that lines and offsets stay.
std::string mask_comments_and_strings(std::string_view text, const Syntax& syntax);

/// Whether the tokens from `index` on are these words and symbols.
bool has_code_at(Tokens tokens, size_t index, std::initializer_list<std::string_view> code);

/// Whether the token at `index`, if there is one, is among these.
bool is_one_of(Tokens tokens, size_t index, std::initializer_list<std::string_view> code);

/// The index of the first of these from `index` on, or else the number of tokens.
size_t next_of(Tokens tokens, size_t index, std::initializer_list<std::string_view> code);

/// The index of the bracket that closes the ( or { at `open`, or else the number of tokens.
size_t closing_bracket(Tokens tokens, size_t open);

}  // namespace grader
