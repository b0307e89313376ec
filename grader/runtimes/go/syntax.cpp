#include <algorithm>

#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// A package is a folder, somewhere below the module's own name.
void read_go_import(ImportReader& code) {
    if (!code.take("import")) return;
    const bool is_list = code.take("(");
    while (!code.is_at_end() && !code.is_at(")")) {
        const bool is_path = code.is_at(Token::Kind::string);
        code.add(fs::path(code.take_string()).filename());
        if (!is_path) code.skip();
        if (is_path && !is_list) return;
    }
}

std::vector<std::string> embedded_by_directive(const fs::path& file, std::string_view text) {
    constexpr std::string_view directive = "//go:embed ";
    std::vector<std::string> patterns;
    for (const std::string_view line : split_lines(text)) {
        if (!trim(line).starts_with(directive)) continue;
        for (const std::string& word :
             split_words(std::string(trim(line).substr(directive.size()))))
            patterns.push_back((file.parent_path() / word).string() + "*");
    }
    return patterns;
}

bool needs_build_tag(std::string_view text) {
    static const std::set<std::string_view> usual{"amd64", "arm64", "gc", "linux", "unix"};
    return std::ranges::any_of(split_lines(text.substr(0, text.find("\npackage"))), [](auto line) {
        if (!line.starts_with("//go:build ") && !line.starts_with("// +build ")) return false;
        const std::string_view tag = trim(line.substr(line.find("build") + std::size("build")));
        return tag.find_first_of("!|&(,. ") == std::string_view::npos && !usual.contains(tag);
    });
}

std::string unless_tagged(const std::string& text, const Syntax& /*syntax*/) {
    return needs_build_tag(text) ? "" : text;
}

const Registered<Syntax> go_syntax({
    .family = "go",
    .extensions = {".go"},
    .line_comments = {"//"},
    .block_comments = {{"/*", "*/"}},
    .quotes = {double_quotes, {"`", "`", Quote::Escape::none, true}},
    .forms = {Form::character},
    .imports = {.read = read_go_import, .embedded = embedded_by_directive},
    .starts = {.input_marks = {"Scanln"}, .without_optional_code = unless_tagged},
    .layout = {.manifests = {"go.mod", "go.sum"}, .joins_by_folder = true},
});

}  // namespace
}  // namespace grader
