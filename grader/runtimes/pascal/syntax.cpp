#include <algorithm>

#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void read_pascal_uses(ImportReader& code) {
    if (code.is_at(Token::Kind::string)) {
        const std::vector<std::string> words = split_words(code.take_string());
        if (words.size() == 2 &&
            (in_lowercase(words[0]) == "i" || in_lowercase(words[0]) == "include"))
            code.add_beside_or_at_top(replace_all(words[1], "'", ""));
        return;
    }
    if (in_lowercase(code.take_word()) != "uses") return;
    while (!code.is_at_end() && !code.take(";")) {
        if (!code.is_at(Token::Kind::word)) code.skip();
        code.add_beside_or_at_top(in_lowercase(code.take_dotted_name(".")));
    }
}

bool is_pascal_program(Tokens tokens) {
    const auto first = std::ranges::find(tokens, Token::Kind::word, &Token::kind);
    if (first == tokens.end()) return false;
    const std::string word = in_lowercase(std::string(first->text));
    return word != "unit" && word != "library";
}

const Registered<Syntax> pascal_syntax({
    .family = "pascal",
    .extensions = {".pas", ".pp", ".dpr", ".lpr"},
    .line_comments = {"//"},
    .block_comments = {{"{", "}"}, {"(*", "*)"}},
    // A directive, such as {$I sums.inc}, counts as a string.
    .quotes = {{"'", "'", Quote::Escape::doubling}, {"{$", "}", Quote::Escape::none}},
    .imports = {.read = read_pascal_uses, .ignores_case = true},
    .starts = {.is_bare_program = is_pascal_program},
});

}  // namespace
}  // namespace grader
