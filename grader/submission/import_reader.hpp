#pragma once

#include <set>

#include "submission/lexer.hpp"

namespace grader {

/// No path is longer, and the bound keeps the reading of a hostile file linear.
constexpr size_t max_mention_bytes = 256;

/// A cursor in one file's tokens, with which a language reads its imports.
class ImportReader {
public:
    ImportReader(Tokens tokens, fs::path folder) : tokens_(tokens), folder_(std::move(folder)) {}

    /// The paths that `rules` find, from the top of the program.
    std::set<std::string> read(const ImportRules& rules) &&;

    /// Of the file.
    const fs::path& folder() const { return folder_; }

    bool is_at_end() const { return at_ >= tokens_.size(); }
    bool is_at(Token::Kind kind) const { return !is_at_end() && tokens_[at_].kind == kind; }
    bool is_at(std::string_view code) const { return has_code_at(tokens_, at_, {code}); }
    void skip() { ++at_; }

    /// Moves past these words and symbols if they come next.
    template <class... Code>
    bool take(Code... code) {
        if (!has_code_at(tokens_, at_, {code...})) return false;
        at_ += sizeof...(code);
        return true;
    }

    /// Each is empty if no such thing comes next.
    std::string take_string() { return take_kind(Token::Kind::string); }
    std::string take_word() { return take_kind(Token::Kind::word); }
    std::string take_dotted_name(std::string_view separator);
    /// Passes over code that builds a path, as in require(__dirname + "/calc").
    std::string take_argument();

    /// Each passes over an empty path.
    void add(const fs::path& path);
    void add_beside(const fs::path& path);
    void add_beside_or_at_top(const fs::path& path);

private:
    Tokens tokens_;
    fs::path folder_;
    size_t at_ = 0;
    std::set<std::string> paths_;

    std::string take_kind(Token::Kind kind) {
        return is_at(kind) ? std::string(tokens_[at_++].text) : "";
    }
};

/// For languages in which a file is named like its class, and needs no import.
void read_class_name(ImportReader& code);

}  // namespace grader
