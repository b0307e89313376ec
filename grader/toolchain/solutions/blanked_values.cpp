#include "toolchain/solutions/blanked_values.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace grader {
namespace {

constexpr std::string_view white_space = " \t\r\n";

/// With the backslashes that continue lines.
std::string line_breaks_in(std::string_view text) {
    std::string breaks;
    for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        const std::string_view before = text.substr(0, at);
        breaks += before.ends_with('\\') || before.ends_with("\\\r") ? " \\\n" : "\n";
    }
    return breaks;
}

/// Between two tokens lie white space, comments, and the quotes of the strings among the two.
std::string without_comments(std::string_view gap, const Syntax& syntax, bool closes_string,
                             bool opens_string) {
    size_t start = std::min(gap.find_first_of(white_space), gap.size());
    size_t end = gap.find_last_of(white_space) + 1;
    for (const std::string_view open : syntax.line_comments)
        start = std::min(start, gap.find(open));
    for (const BlockComment& comment : syntax.block_comments) {
        start = std::min(start, gap.find(comment.open));
        if (const size_t close = gap.rfind(comment.close); close != std::string_view::npos)
            end = std::max(end, close + comment.close.size());
    }
    if (start == gap.size() && (closes_string || opens_string || gap.empty()))
        return std::string(gap);
    start = closes_string ? start : 0;
    end = opens_string ? std::max(start, end) : gap.size();
    const std::string_view middle = gap.substr(start, end - start);
    const std::string_view last_line = middle.substr(middle.rfind('\n') + 1);
    const std::string_view indent = last_line.substr(0, last_line.find_first_not_of(" \t"));
    std::string space = line_breaks_in(middle) + std::string(indent);
    return std::string(gap.substr(0, start)) + (space.empty() ? " " : space) +
           std::string(gap.substr(end));
}

bool names_a_file(Tokens tokens, size_t index) {
    const auto follows = [&](std::initializer_list<std::string_view> code) {
        return index >= code.size() && has_code_at(tokens, index - code.size(), code);
    };
    return follows({"#", "include"}) || follows({"import"}) || follows({"from"}) ||
           follows({"extern"}) || follows({"#", "[", "path", "="});
}

}  // namespace

size_t ValueBlanker::index_of(std::string_view value) {
    return indexes_.try_emplace(std::string(value), indexes_.size()).first->second;
}

std::string ValueBlanker::number_for(std::string_view word) {
    const bool is_hexadecimal = word.starts_with("0x") || word.starts_with("0X");
    const bool has_base = is_hexadecimal || word.starts_with("0b") || word.starts_with("0o");
    const size_t end = std::min(
        word.size(),
        word.find_first_not_of(is_hexadecimal ? "0123456789abcdefABCDEF_'" : "0123456789_'",
                               has_base ? 2 : 0));
    const std::string_view digits = word.substr(0, end);
    std::string suffix(word.substr(end));
    if (suffix.size() > 1 && (suffix[0] == 'e' || suffix[0] == 'E')) suffix = "e1";
    if (digits == "0" || digits == "1") return std::string(digits) + suffix;
    // It fits a byte, and the first, which are often sizes, are the largest.
    constexpr size_t largest = 127;
    return std::to_string(largest - index_of(digits) % (largest - 1)) + suffix;
}

std::string ValueBlanker::string_for(std::string_view text, bool is_character) {
    if (text.empty()) return {};
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (is_character) return {letters[index_of(text) % letters.size()]};
    std::string stand_in = line_breaks_in(text) + "s" + std::to_string(index_of(text));
    // Rust counts the places in a format.
    for (size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 2)) {
        if (text.substr(at).starts_with("{}") || text.substr(at).starts_with("{:"))
            stand_in += "{:?}";
    }
    return stand_in;
}

std::string ValueBlanker::blank(std::string_view text, const Syntax& syntax) {
    const std::vector<Token> tokens = tokens_of(text, syntax);
    std::string blanked;
    size_t done = 0;
    size_t imports_end = 0;
    bool is_condition = false;
    bool follows_string = false;
    for (size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const bool is_string = token.kind == Token::Kind::string;
        const auto start = static_cast<size_t>(token.text.data() - text.data());
        blanked +=
            without_comments(text.substr(done, start - done), syntax, follows_string, is_string);
        done = start + token.text.size();
        follows_string = is_string;
        if (token.starts_line)
            is_condition = has_code_at(tokens, index, {"#", "if"}) ||
                           has_code_at(tokens, index, {"#", "elif"});
        if (has_code_at(tokens, index, {"import", "("}))
            imports_end = closing_bracket(tokens, index + 1);

        if (is_string && index >= imports_end && !names_a_file(tokens, index)) {
            blanked += string_for(token.text, text.substr(done).starts_with('\''));
        } else if (!is_string && !is_condition &&
                   std::isdigit(static_cast<unsigned char>(token.text[0])) != 0) {
            blanked += number_for(token.text);
        } else {
            blanked += token.text;
        }
    }
    return blanked + without_comments(text.substr(done), syntax, follows_string, false);
}

}  // namespace grader
