#include "submission/mentions.hpp"

#include <algorithm>

#include "submission/import_reader.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"

namespace grader {

std::set<std::string> ImportReader::read(const ImportRules& rules) && {
    while (!is_at_end()) {
        const size_t start = at_;
        if (rules.read != nullptr) rules.read(*this);
        if (rules.read == nullptr) add(take_string());
        at_ = std::max(at_, start + 1);
    }
    return std::move(paths_);
}

std::string ImportReader::take_dotted_name(std::string_view separator) {
    std::string name = take_word();
    while (name.size() < max_mention_bytes && take(".")) name.append(separator).append(take_word());
    return name;
}

std::string ImportReader::take_argument() {
    while (!is_at_end() && !is_at(Token::Kind::string) && !is_at(")") && !is_at(";") &&
           (!tokens_[at_].starts_line || tokens_[at_ - 1].is("(")))
        skip();
    const std::string path = take_string();
    return path.starts_with('/') ? "." + path : path;
}

void ImportReader::add(const fs::path& path) {
    if (path.empty() || path.native().size() > max_mention_bytes) return;
    const fs::path normal = path.lexically_normal();
    paths_.insert(normal.has_filename() ? normal : normal.parent_path());
}

void ImportReader::add_beside(const fs::path& path) {
    if (!path.empty()) add(folder_ / path);
}

void ImportReader::add_beside_or_at_top(const fs::path& path) {
    add_beside(path);
    add(path);
}

void read_class_name(ImportReader& code) {
    const bool is_class = code.take("new") || code.take("extends") || code.take("implements");
    const std::string name = code.take_word();
    if (is_class || code.is_at(".")) code.add(name);
}

Mentions::Mentions(const fs::path& user, std::string_view bytes) : syntax_(syntax_of(user)) {
    const std::string text = decode_source(bytes, std::nullopt).text;
    const std::vector<Token> tokens = tokens_of(text, syntax_);
    paths_ = ImportReader(tokens, user.parent_path()).read(syntax_.imports);
    if (syntax_.imports.embedded != nullptr) embedded_ = syntax_.imports.embedded(user, text);
    for (const Token& token : tokens) {
        if (token.kind == Token::Kind::string && token.text.size() <= max_mention_bytes)
            quoted_names_.emplace(token.text.substr(token.text.find_last_of("/\\") + 1));
    }
}

std::vector<fs::path> Mentions::spellings_of(const fs::path& file) const {
    const ImportRules& rules = syntax_.imports;
    if (rules.keeps_extension || syntax_of(file).family != syntax_.family) return {file};
    const fs::path module = fs::path(file).replace_extension();
    if (rules.ignores_case) return {in_lowercase(module)};
    const bool stands_for_folder =
        syntax_.layout.joins_by_folder || file.stem() == rules.folder_module;
    if (!stands_for_folder) return {file, module};
    return {file, module, file.has_parent_path() ? file.parent_path() : "."};
}

bool Mentions::imports(const fs::path& file) const {
    for (const fs::path& spelling : spellings_of(file)) {
        const std::string& path = spelling.native();
        for (size_t start = 0; start < path.size();
             start = std::min(path.find('/', start), path.size()) + 1) {
            if (paths_.contains(path.substr(start))) return true;
        }
    }
    return false;
}

bool Mentions::embeds(const fs::path& file) const {
    return std::ranges::any_of(
        embedded_, [&](const std::string& pattern) { return glob_matches(pattern, file); });
}

bool Mentions::quotes(const fs::path& file) const {
    return quoted_names_.contains(file.filename());
}

}  // namespace grader
