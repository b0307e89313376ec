#include "submission/start_signs.hpp"

#include <algorithm>
#include <set>

#include "submission/lexer.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// `statement` has only the tokens outside brackets.
bool acts(Tokens statement) {
    static const std::set<std::string_view> declaring{
        "abstract", "async",  "class",     "const",    "declare",          "def",     "end",
        "enum",     "export", "from",      "function", "import",           "include", "interface",
        "let",      "module", "namespace", "require",  "require_relative", "type",    "var"};
    static const std::set<std::string_view> controlling{"for",    "if",    "print", "puts",
                                                        "unless", "until", "while"};
    if (statement.empty()) return false;
    if (has_code_at(statement, 0, {"require", "(", "."})) return true;
    const Token& first = statement.front();
    if (first.kind != Token::Kind::word) return first.is("(") || first.is("[") || first.is("$");
    return !declaring.contains(first.text) &&
           (controlling.contains(first.text) ||
            std::ranges::none_of(statement, [](const Token& token) { return token.is("="); }));
}

bool is_bracket(const Token& token, std::string_view brackets) {
    return token.kind == Token::Kind::symbol && contains(brackets, token.text);
}

}  // namespace

bool runs_statements(std::string_view bytes, const Syntax& syntax) {
    const std::string text = decode_source(bytes, std::nullopt).text;
    std::vector<Token> statement;
    size_t depth = 0;
    bool is_indented = false;
    for (const Token& token : tokens_of(text, syntax)) {
        if (depth == 0 && (token.starts_line || token.is(";"))) {
            if (acts(statement)) return true;
            statement.clear();
            const auto at = static_cast<size_t>(token.text.data() - text.data());
            if (token.is(";")) continue;
            is_indented = at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t' ||
                                     token.kind == Token::Kind::string);
        }
        if (depth == 0 && !is_indented) statement.push_back(token);
        if (is_bracket(token, "([{")) ++depth;
        if (is_bracket(token, ")]}") && depth > 0) --depth;
    }
    return acts(statement);
}

bool reads_standard_input(std::string_view bytes, const Syntax& syntax) {
    static const std::set<std::string_view> readers{
        "getchar", "getline", "gets", "readline", "readlines", "readln", "scan", "scanf", "stdin"};
    const std::string text = decode_source(bytes, std::nullopt).text;
    const std::vector<Token> tokens = tokens_of(text, syntax);
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind == Token::Kind::string
                ? token.text == "/dev/stdin"
                : readers.contains(in_lowercase(std::string(token.text))))
            return true;
        const bool takes_descriptor = token.is("open") || token.text.starts_with("read");
        if (has_code_at(tokens, at, {"input", "("}) ||
            (takes_descriptor && has_code_at(tokens, at + 1, {"(", "0"})))
            return true;
    }
    const auto is_same = [](const Token& token, const Token& part) { return token.is(part.text); };
    return std::ranges::any_of(syntax.starts.input_marks, [&](std::string_view mark) {
        const std::vector<Token> code = tokens_of(mark, syntax);
        return std::search(tokens.begin(), tokens.end(), code.begin(), code.end(), is_same) !=
               tokens.end();
    });
}

bool has_name(std::string_view bytes, const Syntax& syntax, std::string_view name) {
    const std::string text = decode_source(bytes, std::nullopt).text;
    return std::ranges::any_of(tokens_of(text, syntax),
                               [&](const Token& token) { return token.is(name); });
}

std::string without_optional_code(std::string_view bytes, const Syntax& syntax) {
    std::string text = decode_source(bytes, std::nullopt).text;
    const auto without = syntax.starts.without_optional_code;
    return without != nullptr ? without(text, syntax) : text;
}

}  // namespace grader
