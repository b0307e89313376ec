#include "submission/moved_imports.hpp"

#include <algorithm>

#include "submission/import_reader.hpp"

namespace grader {
namespace {

/// Whether the token at `at` is a path that is looked for beside the file that holds it.
bool is_relative_import(Tokens tokens, size_t at, const ImportRules& rules) {
    const std::string_view name = tokens[at].text;
    if (tokens[at].kind != Token::Kind::string || at == 0 || name.empty() ||
        name.size() > max_mention_bytes || name.starts_with('/'))
        return false;
    const Token& keyword = tokens[at > 1 && tokens[at - 1].is("(") ? at - 2 : at - 1];
    return name.starts_with(rules.relative_prefix.substr(0, 1)) &&
           std::ranges::any_of(rules.relative_keywords,
                               [&](auto word) { return keyword.is(word); });
}

}  // namespace

std::string with_imports_moved(const fs::path& path, const Files& files, const fs::path& folder) {
    const auto new_place = [&](const fs::path& place) {
        return is_within(place, folder) ? place.lexically_relative(folder) : place;
    };
    const Syntax& syntax = syntax_of(path);
    const fs::path new_folder = new_place(path).parent_path();
    const std::string& text = files.at(path);
    const std::vector<Token> tokens = tokens_of(text, syntax);
    std::string moved;
    size_t copied = 0;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (!is_relative_import(tokens, at, syntax.imports)) continue;
        const fs::path name = tokens[at].text;
        const fs::path beside = (path.parent_path() / name).lexically_normal();
        const bool is_from_top = syntax.imports.searches_top && !files.contains(beside) &&
                                 files.contains(name.lexically_normal());
        const fs::path from = is_from_top ? fs::path() : new_folder;
        const fs::path target = new_place(is_from_top ? name.lexically_normal() : beside);
        if ((from / name).lexically_normal() == target) continue;
        const auto start = static_cast<size_t>(tokens[at].text.data() - text.data());
        moved.append(text, copied, start - copied);
        moved += syntax.imports.relative_prefix;
        moved += (from.empty() ? target : target.lexically_relative(from)).native();
        copied = start + tokens[at].text.size();
    }
    return moved.append(text, copied);
}

}  // namespace grader
