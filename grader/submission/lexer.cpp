#include "submission/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

bool is_word_letter(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return std::isalnum(code) != 0 || letter == '_' || !isascii(code);
}

bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

/// Each `take_` function reads one form if that starts here, and says whether it did. What is never
/// closed ends with its line or with the text, so that nothing is read twice.
class Lexer {
public:
    Lexer(std::string_view text, const Syntax& syntax) : text_(text), syntax_(syntax) {}

    std::vector<Token> run() && {
        if (starts("\xEF\xBB\xBF")) at_ = 3;
        while (at_ < text_.size()) {
            if (take_space() || take_special_form() || take_string() || take_comment()) continue;
            if (!take_word()) take_symbol();
        }
        return std::move(tokens_);
    }

private:
    struct Interpolation {
        const Quote* quote;
        size_t open_braces = 0;
    };

    std::string_view text_;
    const Syntax& syntax_;
    size_t at_ = 0;
    bool is_line_start_ = true;
    std::vector<Token> tokens_;
    std::vector<Interpolation> interpolations_;
    /// For each open parenthesis, whether it holds the condition of a statement.
    std::vector<bool> parentheses_;
    bool closed_condition_ = false;
    /// Of the here documents that start on the next line.
    std::vector<std::string_view> terminators_;

    char peek(size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    bool starts(std::string_view part) const { return text_.substr(at_).starts_with(part); }
    bool has(Form form) const { return std::ranges::count(syntax_.forms, form) > 0; }
    void skip(size_t count) { at_ = std::min(at_ + count, text_.size()); }
    size_t line_end() const { return std::min(text_.find_first_of("\r\n", at_), text_.size()); }
    bool follows_space() const { return at_ > 0 && is_among(text_[at_ - 1], " \t"); }

    /// A member of such a name is no keyword.
    bool follows_keyword(std::initializer_list<std::string_view> keywords) const {
        const size_t last = tokens_.size() - 1;
        return is_one_of(tokens_, last, keywords) && !is_one_of(tokens_, last - 1, {"."});
    }

    std::string_view take_line() {
        const std::string_view line = text_.substr(at_, line_end() - at_);
        at_ += line.size();
        skip(starts("\r\n") ? 2 : 1);
        return trim(line);
    }

    void add(Token::Kind kind, size_t start) {
        tokens_.push_back(
            {kind, text_.substr(start, at_ - start), std::exchange(is_line_start_, false)});
    }

    bool take_raw(size_t open_size, std::string_view close) {
        skip(open_size);
        const size_t start = at_;
        at_ = std::min(text_.find(close, at_), text_.size());
        add(Token::Kind::string, start);
        skip(close.size());
        return true;
    }

    bool take_space() {
        if (starts("\\\n") || starts("\\\r\n")) {
            take_line();
            return true;
        }
        if (!is_among(peek(), " \t\r\n\f\v")) return false;
        const bool ends_line = peek() == '\n' || (peek() == '\r' && peek(1) != '\n');
        is_line_start_ = is_line_start_ || ends_line;
        ++at_;
        if (!ends_line) return true;
        for (const std::string_view terminator : std::exchange(terminators_, {})) {
            while (at_ < text_.size() && take_line() != terminator) {
            }
        }
        return true;
    }

    bool take_comment() {
        for (const BlockComment& comment : syntax_.block_comments) {
            if (!starts(comment.open)) continue;
            skip(comment.open.size());
            for (size_t depth = 1; depth > 0 && at_ < text_.size();) {
                const bool closes = starts(comment.close);
                const bool opens = !closes && comment.nests && starts(comment.open);
                depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
                skip(closes ? comment.close.size() : opens ? comment.open.size() : 1);
            }
            return true;
        }
        if (std::ranges::none_of(syntax_.line_comments, [&](auto open) { return starts(open); }))
            return false;
        at_ = line_end();
        while (has(Form::preprocessor) && at_ < text_.size() && text_[at_ - 1] == '\\') {
            take_line();
            at_ = line_end();
        }
        return true;
    }

    bool take_string() {
        const auto quote = std::ranges::find_if(
            syntax_.quotes, [&](const Quote& other) { return starts(other.open); });
        if (quote == syntax_.quotes.end()) return false;
        skip(quote->open.size());
        continue_string(*quote);
        return true;
    }

    bool is_escape(const Quote& quote) const {
        return (quote.escape == Quote::Escape::backslash && peek() == '\\') ||
               (quote.escape == Quote::Escape::doubling && starts(quote.close) &&
                peek(1) == peek()) ||
               (quote.code_open == "{" && starts("{{"));
    }

    void continue_string(const Quote& quote) {
        const size_t start = at_;
        while (at_ < text_.size() && (quote.spans_lines || peek() != '\n')) {
            if (is_escape(quote)) {
                skip(starts("\\\r\n") ? 3 : 2);
                continue;
            }
            const bool opens_code = !quote.code_open.empty() && starts(quote.code_open);
            if (!opens_code && !starts(quote.close)) {
                ++at_;
                continue;
            }
            // In a raw string, quotes just before the closing ones are text.
            while (quote.close.size() > 1 && quote.escape == Quote::Escape::none && !opens_code &&
                   peek(quote.close.size()) == peek())
                ++at_;
            add(Token::Kind::string, start);
            skip(opens_code ? quote.code_open.size() : quote.close.size());
            if (opens_code) interpolations_.push_back({&quote});
            return;
        }
        add(Token::Kind::string, start);
    }

    bool take_word() {
        const size_t start = at_;
        const bool is_number = std::isdigit(static_cast<unsigned char>(peek())) != 0;
        const auto is_own_apostrophe = [&] {
            return peek() == '\'' && at_ > start &&
                   (has(Form::haskell_names) ||
                    (is_number && has(Form::preprocessor) && is_word_letter(peek(1))));
        };
        while (is_word_letter(peek()) || is_own_apostrophe()) ++at_;
        if (at_ == start) return false;
        const std::string_view word = text_.substr(start, at_ - start);
        if (!take_tagged_string(word) && !take_hashed_string(word)) add(Token::Kind::word, start);
        return true;
    }

    void take_symbol() {
        const char symbol = text_[at_++];
        if (!interpolations_.empty()) {
            size_t& open_braces = interpolations_.back().open_braces;
            if (symbol == '}' && open_braces == 0) {
                const Quote& quote = *interpolations_.back().quote;
                interpolations_.pop_back();
                continue_string(quote);
                return;
            }
            open_braces = open_braces + (symbol == '{' ? 1 : 0) - (symbol == '}' ? 1 : 0);
        }
        if (symbol == '(') parentheses_.push_back(follows_keyword({"if", "while", "for", "with"}));
        if (symbol == ')') {
            closed_condition_ = !parentheses_.empty() && parentheses_.back();
            if (!parentheses_.empty()) parentheses_.pop_back();
        }
        add(Token::Kind::symbol, at_ - 1);
    }

    bool take_special_form() {
        return (has(Form::character) && take_character()) ||
               (has(Form::preprocessor) && (take_disabled_code() || take_header_name())) ||
               (has(Form::counted_quotes) && take_counted_quotes()) ||
               (has(Form::regex) && take_regex()) ||
               (has(Form::haskell_names) && take_operator()) ||
               (has(Form::ruby_literals) && (take_ruby_prose() || take_here_document() ||
                                             take_percent_literal() || take_ruby_character()));
    }

    bool take_character() {
        if (peek() != '\'' || peek(1) == '\0') return false;
        constexpr size_t longest_escape = 12;
        const std::string_view ahead = text_.substr(at_ + 1, longest_escape);
        std::string_view rest = ahead;
        const bool is_escaped = take_code_point(rest) == '\\';
        const size_t size = is_escaped ? ahead.find('\'', 2) : ahead.size() - rest.size();
        if (size >= ahead.size() || ahead[size] != '\'') return false;
        at_ += size + 1;
        add(Token::Kind::string, at_ - size);
        ++at_;
        return true;
    }

    /// The words after a # that starts `line`.
    static std::vector<std::string> directive_of(std::string_view line) {
        if (!line.starts_with('#')) return {""};
        const auto words = split_words(std::string(line.substr(1, line.find('/') - 1)));
        return words.empty() ? std::vector<std::string>{""} : words;
    }

    bool take_disabled_code() {
        if (!is_line_start_ || peek() != '#' ||
            directive_of(text_.substr(at_, line_end() - at_)) !=
                std::vector<std::string>{"if", "0"})
            return false;
        take_line();
        for (size_t depth = 1; depth > 0 && at_ < text_.size();) {
            const std::string name = directive_of(take_line()).at(0);
            if (name.starts_with("if")) ++depth;
            if (name == "endif" || (depth == 1 && name.starts_with("el"))) --depth;
        }
        return true;
    }

    bool take_header_name() {
        if (peek() != '<' || !has_code_at(tokens_, tokens_.size() - 2, {"#", "include"}))
            return false;
        ++at_;
        continue_string({"<", ">", Quote::Escape::none});
        return true;
    }

    bool take_tagged_string(std::string_view prefix) {
        constexpr size_t longest_tag = 16;
        constexpr std::array<std::string_view, 5> prefixes{"R", "LR", "uR", "UR", "u8R"};
        if (peek() != '"' || !has(Form::tagged_string) || std::ranges::count(prefixes, prefix) == 0)
            return false;
        const size_t size = text_.substr(at_ + 1, longest_tag + 1).find('(');
        return size != std::string_view::npos &&
               take_raw(size + 2, ")" + std::string(text_.substr(at_ + 1, size)) + '"');
    }

    bool take_hashed_string(std::string_view prefix) {
        if ((prefix != "r" && prefix != "br" && prefix != "cr") || !has(Form::hashed_string))
            return false;
        constexpr size_t most_hashes = 255;
        size_t hashes = 0;
        while (hashes < most_hashes && peek(hashes) == '#') ++hashes;
        return peek(hashes) == '"' && take_raw(hashes + 1, '"' + std::string(hashes, '#'));
    }

    bool take_counted_quotes() {
        constexpr size_t most_quotes = 255;
        const size_t dollars = peek() == '$' ? 1 : 0;
        size_t quotes = 0;
        while (quotes < most_quotes && peek(dollars + quotes) == '"') ++quotes;
        return quotes >= 3 && take_raw(dollars + quotes, std::string(quotes, '"'));
    }

    /// Whether a value starts here, so that a slash is no division.
    bool expects_value() const {
        if (tokens_.empty()) return true;
        const Token& last = tokens_.back();
        if (has(Form::ruby_literals) &&
            (is_line_start_ ||
             (last.kind == Token::Kind::word && follows_space() && !is_among(peek(1), " \t="))))
            return true;
        // Where lines do not end statements, one starts after a condition or a block.
        if (!has(Form::ruby_literals) &&
            (last.is("}") || (last.is(")") && closed_condition_) ||
             follows_keyword({"await", "do", "in", "of", "throw", "void", "yield"})))
            return true;
        if (last.kind == Token::Kind::symbol) {
            const bool is_step = tokens_.size() > 1 && is_among(last.text[0], "+-") &&
                                 tokens_[tokens_.size() - 2].is(last.text);
            return !is_step && !is_among(last.text[0], ")]}");
        }
        return follows_keyword({"return", "typeof", "case", "when", "else"});
    }

    bool take_regex() {
        const bool is_comment = !has(Form::ruby_literals) && is_among(peek(1), "/*");
        if (peek() != '/' || is_comment || !expects_value()) return false;
        const bool is_ruby = has(Form::ruby_literals) && !tokens_.empty();
        if (is_ruby && (text_[at_ - 1] == ':' || text_[at_ - 1] == '.' || tokens_.back().is("def")))
            return false;  // The name of the operator.
        const bool spans_lines = is_ruby && tokens_.back().kind == Token::Kind::symbol;
        const size_t start = ++at_;
        for (bool is_in_set = false;
             at_ < text_.size() && (spans_lines || peek() != '\n') && (is_in_set || peek() != '/');
             skip(peek() == '\\' ? 2 : 1))
            is_in_set = peek() == '[' || (is_in_set && peek() != ']');
        add(Token::Kind::string, start);
        if (peek() == '/') ++at_;
        return true;
    }

    /// Takes a run of symbols whole, so that only dashes alone start a comment.
    bool take_operator() {
        const size_t end =
            std::min(text_.find_first_not_of("!#$%&*+./<=>?@\\^|-~:", at_), text_.size());
        if (text_.substr(at_, end - at_).find_first_not_of('-') == std::string_view::npos)
            return false;
        while (at_ < end) take_symbol();
        return true;
    }

    bool take_ruby_prose() {
        if (at_ > 0 && text_[at_ - 1] != '\n') return false;
        if (starts("__END__") && !is_word_letter(peek(std::string_view("__END__").size()))) {
            at_ = text_.size();
            return true;
        }
        if (!starts("=begin")) return false;
        while (at_ < text_.size() && !take_line().starts_with("=end")) {
        }
        return true;
    }

    bool take_here_document() {
        if (!starts("<<")) return false;
        const bool is_indented = is_among(peek(2), "~-");
        const size_t opening = is_indented ? 3 : 2;
        const bool is_quoted = is_among(peek(opening), "'\"");
        const size_t start = opening + (is_quoted ? 1 : 0);
        size_t end = start;
        while (is_word_letter(peek(end))) ++end;
        const auto first = static_cast<unsigned char>(peek(start));
        if ((is_indented ? std::isalpha(first) : std::isupper(first)) == 0 || !expects_value() ||
            (is_quoted && peek(end) != peek(opening)))
            return false;
        terminators_.push_back(text_.substr(at_ + start, end - start));
        skip(end + (is_quoted ? 1 : 0));
        add(Token::Kind::string, at_);
        return true;
    }

    bool take_percent_literal() {
        constexpr std::string_view openers = "([{<|!/";
        constexpr std::string_view closers = ")]}>|!/";
        const size_t opening = is_among(peek(1), "qQwWiIrsx") ? 2 : 1;
        const size_t pair = openers.find(peek(opening));
        if (peek() != '%' || pair == std::string_view::npos || !expects_value()) return false;
        skip(opening + 1);
        const size_t start = at_;
        for (size_t depth = 1; at_ < text_.size(); skip(peek() == '\\' ? 2 : 1)) {
            if (peek() == closers[pair] && --depth == 0) break;
            if (peek() == openers[pair]) ++depth;
        }
        add(Token::Kind::string, start);
        skip(1);
        return true;
    }

    bool take_ruby_character() {
        if (!is_among(peek(1), "'\"`#/") || !(peek() == '$' || (peek() == '?' && expects_value())))
            return false;
        skip(2);
        add(Token::Kind::string, at_ - 1);
        return true;
    }
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, const Syntax& syntax) {
    return Lexer(text, syntax).run();
}

std::string mask_comments_and_strings(std::string_view text, const Syntax& syntax) {
    std::string masked(text);
    std::ranges::replace_if(
        masked, [](char letter) { return letter != '\n'; }, ' ');
    for (const Token& token : tokens_of(text, syntax)) {
        if (token.kind != Token::Kind::string)
            std::ranges::copy(token.text, masked.begin() + (token.text.data() - text.data()));
    }
    return masked;
}

bool has_code_at(Tokens tokens, size_t index, std::initializer_list<std::string_view> code) {
    return std::ranges::all_of(code, [&](std::string_view part) {
        return index < tokens.size() && tokens[index++].is(part);
    });
}

bool is_one_of(Tokens tokens, size_t index, std::initializer_list<std::string_view> code) {
    return index < tokens.size() &&
           std::ranges::any_of(code, [&](std::string_view one) { return tokens[index].is(one); });
}

size_t next_of(Tokens tokens, size_t index, std::initializer_list<std::string_view> code) {
    while (index < tokens.size() && !is_one_of(tokens, index, code)) ++index;
    return index;
}

size_t closing_bracket(Tokens tokens, size_t open) {
    const std::string_view closer = tokens[open].is("(") ? ")" : "}";
    size_t depth = 0;
    for (size_t index = open; index < tokens.size(); ++index) {
        if (tokens[index].is(tokens[open].text)) ++depth;
        if (tokens[index].is(closer) && --depth == 0) return index;
    }
    return tokens.size();
}

}  // namespace grader
