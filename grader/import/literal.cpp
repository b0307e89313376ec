#include "import/literal.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "import/pattern.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

Literal take_string(std::string_view& text, std::string_view closer) {
    std::string json = "\"";
    for (size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
        if (text.substr(at).starts_with(closer)) {
            const auto parsed = nlohmann::json::parse(json + '"', nullptr, false);
            if (!parsed.is_string()) {
                throw UnreadableExample(excerpt(text.substr(0, at)) +
                                        " has an unknown escape or a control character");
            }
            text.remove_prefix(at + closer.size());
            return {Literal::Kind::quoted, parsed.get<std::string>(), {}};
        }
        if (text[at] == '\\' && at + 1 < text.size()) {
            if (text[++at] != '\'') json += '\\';
        } else if (text[at] == '"') {
            json += '\\';
        }
        json += text[at];
    }
    throw UnreadableExample("the string " + excerpt(text) + " does not end on its line");
}

Literal word_of(std::string_view text) {
    if (contains(text, "..") || contains(text, "…")) {
        throw UnreadableExample("items are left out at " + excerpt(text));
    }
    if (has_match(text, R"(\p{Hangul})"))
        throw UnreadableExample(excerpt(text) + " is a remark, not a value");
    return {Literal::Kind::word, std::string(text), {}};
}

}  // namespace

Literal take_literal(std::string_view& text, size_t depth) {
    if (depth > max_literal_depth) throw UnreadableExample("its lists nest more than 20 deep");
    using Pair = std::pair<std::string_view, std::string_view>;
    for (const auto& [opener, closer] :
         std::array<Pair, 4>{{{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}}) {
        if (take_prefix(text, opener)) return take_string(text, closer);
    }
    if (take_prefix(text, "[")) {
        Literal list{Literal::Kind::list, "", {}};
        while (!take_prefix(text, "]")) {
            list.items.push_back(take_literal(text, depth + 1));
            if (!take_prefix(text, ",") && !text.starts_with(']')) {
                throw UnreadableExample(text.empty()
                                            ? "a list does not end"
                                            : "a list needs , or ] before " + excerpt(text));
            }
        }
        return list;
    }
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n,[]{}\""));
    if (word.empty()) {
        throw UnreadableExample(text.empty() ? "a value is missing"
                                             : "no value starts at " + excerpt(text));
    }
    text.remove_prefix(word.size());
    return word_of(word);
}

Literal read_cell(std::string_view text) {
    if (!text.empty() && !has_match(text, R"(^[\['"“‘]|["\n])")) return word_of(text);
    Literal literal = take_literal(text);
    if (!trim(text).empty()) throw UnreadableExample(excerpt(text) + " follows the value");
    return literal;
}

std::string excerpt(std::string_view text) {
    text = trim(text);
    return "`" + shortened(text.substr(0, text.find('\n')), 50) + "`";
}

std::string excerpt(const Literal& literal) {
    if (literal.is_list()) return "a list";
    return excerpt(literal.kind == Literal::Kind::quoted ? '"' + literal.text + '"' : literal.text);
}

}  // namespace grader::importer
