#include "submission/definitions.hpp"

#include <algorithm>

#include "submission/lexer.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool has_mark(Tokens tokens, Tokens mark) {
    const auto is_same = [](const Token& token, const Token& part) { return token.is(part.text); };
    for (size_t at = 0; !mark.empty() && at + mark.size() <= tokens.size(); ++at) {
        if (!std::ranges::equal(tokens.subspan(at, mark.size()), mark, is_same) ||
            is_one_of(tokens, at - 1, {".", ":"}))
            continue;
        if (!mark.back().is("(")) return true;
        at = closing_bracket(tokens, at + mark.size() - 1);
        if (!is_one_of(tokens, at + 1, {";", ",", ")", ".", "}"})) return true;
    }
    return false;
}

bool starts_class(Tokens tokens, size_t at, std::string_view name) {
    return is_one_of(tokens, at, {"class", "struct", "object", "impl"}) &&
           is_one_of(tokens, at + 1, {name}) &&
           is_one_of(tokens, at + 2, {"{", ":", "(", "final", "extends", "implements"});
}

/// Where the definition ends whose name is at `at`. Gives `at` for any other use of the name.
size_t end_of_definition(Tokens tokens, size_t at, std::string_view keyword) {
    const bool is_lambda =
        is_one_of(tokens, at - 1, {"auto", ">"}) && has_code_at(tokens, at + 1, {"=", "["});
    if (!is_lambda && (!is_one_of(tokens, at + 1, {"("}) || is_one_of(tokens, at - 1, {".", ":"}) ||
                       (!keyword.empty() && !is_one_of(tokens, at - 1, {keyword}))))
        return at;
    const size_t body =
        is_lambda ? next_of(tokens, at, {"{"})
                  : next_of(tokens, closing_bracket(tokens, at + 1) + 1, {"{", "=", ";", ")", "}"});
    if (is_one_of(tokens, body, {"{"})) return closing_bracket(tokens, body);
    if (!keyword.empty()) return next_of(tokens, body, {keyword, "class", "object", "typealias"});
    return has_code_at(tokens, body, {"=", ">"}) ? next_of(tokens, body, {";"}) : at;
}

}  // namespace

bool defines_start(std::string_view bytes, const Syntax& syntax,
                   const std::vector<std::string>& marks) {
    const std::string text = decode_source(bytes, std::nullopt).text;
    const std::vector<Token> tokens = tokens_of(text, syntax);
    if (syntax.starts.is_bare_program != nullptr && syntax.starts.is_bare_program(tokens))
        return true;
    return std::ranges::any_of(
        marks, [&](const std::string& mark) { return has_mark(tokens, tokens_of(mark, syntax)); });
}

bool has_main_guard(std::string_view bytes, const Syntax& syntax) {
    std::vector<std::string> marks{"def main(", "function main("};
    marks.insert(marks.end(), syntax.starts.main_guards.begin(), syntax.starts.main_guards.end());
    return defines_start(bytes, syntax, marks);
}

bool is_same_name(std::string_view left, std::string_view right) {
    return in_lowercase(replace_all(left, "_", "")) == in_lowercase(replace_all(right, "_", ""));
}

FunctionPlaces places_of_function(std::string_view text, const fs::path& file,
                                  const std::string& name) {
    // Bounds the work on a file whose brackets never close.
    constexpr size_t max_uses = 200;
    const Syntax& syntax = syntax_of(file);
    const std::vector<Token> all = tokens_of(text, syntax);
    const Tokens tokens = all;
    const auto between = [&](size_t from, size_t to) {
        return tokens.subspan(from, std::min(to, tokens.size()) - from);
    };
    const auto is_name = [&](const Token& token) {
        return token.is(name) ||
               (syntax.functions.respells_names && token.kind == Token::Kind::word &&
                is_same_name(token.text, name));
    };
    FunctionPlaces places;
    size_t uses = 0;
    for (size_t at = 0; at < tokens.size() && uses < max_uses; ++at) {
        if (starts_class(tokens, at, "Solution")) {
            const size_t body = next_of(tokens, at, {"{"});
            if (body == tokens.size()) break;
            const size_t end = closing_bracket(tokens, body);
            places.is_in_solution = places.is_in_solution ||
                                    next_of(between(at, body), 0, {":", "extends"}) < body - at ||
                                    std::ranges::any_of(between(body, end), is_name);
            at = end;
        } else if (is_name(tokens[at])) {
            ++uses;
            const Tokens definition =
                between(at, end_of_definition(tokens, at, syntax.functions.keyword));
            places.has_wrapper =
                places.has_wrapper || next_of(definition, 0, {"Solution"}) < definition.size();
        }
    }
    return places;
}

bool defines_class(std::string_view text, const std::string& name) {
    const std::vector<Token> tokens = tokens_of(text, syntax_of("solution.cpp"));
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (starts_class(tokens, at, name) && !tokens[at + 2].is("(")) return true;
    }
    return false;
}

}  // namespace grader
