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

/// Adds each path by which a file may be imported, with what that becomes.
void add_spellings(Moves& places, const fs::path& from, const fs::path& to) {
    const Syntax& syntax = syntax_of(from);
    places.insert_or_assign(from, to);
    if (syntax.imports.keeps_extension) return;
    const auto add = [&](std::string_view extension) {
        places.emplace(fs::path(from).replace_extension(extension),
                       fs::path(to).replace_extension(extension));
    };
    add("");
    if (from.extension() == syntax.layout.translates.first) add(syntax.layout.translates.second);
    if (from.stem() == syntax.imports.folder_module && from.has_parent_path())
        places.emplace(from.parent_path(), to.parent_path());
}

}  // namespace

std::string with_imports_moved(const fs::path& path, const Files& files,
                               const NewPlace& new_place) {
    const Syntax& syntax = syntax_of(path);
    const fs::path new_folder = new_place(path).value_or(path).parent_path();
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
        const auto target = new_place(is_from_top ? name.lexically_normal() : beside);
        if (!target || (from / name).lexically_normal() == *target) continue;
        const auto start = static_cast<size_t>(tokens[at].text.data() - text.data());
        moved.append(text, copied, start - copied);
        moved += syntax.imports.relative_prefix;
        moved += (from.empty() ? *target : target->lexically_relative(from)).native();
        copied = start + tokens[at].text.size();
    }
    return moved.append(text, copied);
}

bool can_move(const fs::path& file) {
    const ImportRules& imports = syntax_of(file).imports;
    return !imports.relative_keywords.empty() || imports.forwarder != nullptr;
}

void move_files(SourceSet& program, const Moves& moves, const Files& provided,
                const FileType& type) {
    if (moves.empty()) return;
    const auto destination = [&](const fs::path& file) {
        return moves.contains(file) ? moves.at(file) : file;
    };
    Moves places;
    for (const auto& file : program.files) {
        if (type.is_code(file.first)) add_spellings(places, file.first, destination(file.first));
    }
    for (const auto& file : provided) add_spellings(places, file.first, file.first);
    const auto new_place = [&](const fs::path& spelled) {
        const fs::path place = spelled.has_filename() ? spelled : spelled.parent_path();
        return places.contains(place) ? std::optional(places.at(place)) : std::nullopt;
    };
    Files moved;
    for (const auto& [path, bytes] : program.files) {
        moved[destination(path)] =
            type.is_code(path) ? with_imports_moved(path, program.files, new_place) : bytes;
    }
    for (const auto& [from, to] : moves) {
        const auto forwarder = syntax_of(from).imports.forwarder;
        // A shop.py that stayed would hide the folder shop.
        if (type.is_linked || !can_move(from) || is_within(to, fs::path(from).replace_extension()))
            continue;
        moved.emplace(from, forwarder != nullptr ? forwarder(from, to) : program.files.at(from));
    }
    program.files = std::move(moved);
    program.entry = destination(program.entry);
}

}  // namespace grader
