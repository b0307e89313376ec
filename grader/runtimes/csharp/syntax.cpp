#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool has_top_level_statements(Tokens tokens) {
    size_t at = 0;
    while (at < tokens.size()) {
        if (tokens[at].is("#")) {
            for (++at; at < tokens.size() && !tokens[at].starts_line;) ++at;
        } else if (tokens[at].is("[")) {
            for (size_t depth = 1; depth > 0 && ++at < tokens.size();)
                depth = depth + (tokens[at].is("[") ? 1 : 0) - (tokens[at].is("]") ? 1 : 0);
            ++at;
        } else if (is_one_of(tokens, at, {"using", "global", "extern"}) &&
                   !is_one_of(tokens, at + 1, {"(", "var"})) {
            at = next_of(tokens, at, {";"}) + 1;
        } else if (is_one_of(tokens, at,
                             {"static", "sealed", "abstract", "partial", "unsafe", "readonly",
                              "ref", "file", ";"})) {
            ++at;
        } else {
            return !is_one_of(tokens, at,
                              {"namespace", "class", "struct", "interface", "enum", "record",
                               "delegate", "public", "internal", "private"});
        }
    }
    return false;
}

std::vector<std::string> embedded_resources(const fs::path& project, std::string_view text) {
    std::vector<std::string> patterns;
    const std::vector<Token> tokens = tokens_of(text, syntax_of(project));
    for (size_t at = 0; at + 3 < tokens.size(); ++at) {
        if (!has_code_at(tokens, at, {"EmbeddedResource", "Include", "="})) continue;
        const std::string pattern = replace_all(tokens[at + 3].text, "\\", "/");
        patterns.push_back(project.parent_path() / replace_all(pattern, "**/", "*"));
    }
    return patterns;
}

const Registered<Syntax> csharp_syntax({
    .family = "csharp",
    .extensions = {".cs"},
    .line_comments = {"//", "#region", "#endregion", "#warning", "#error"},
    .block_comments = {{"/*", "*/"}},
    .quotes = {{"$@\"", "\"", Quote::Escape::doubling, true, "{"},
               {"@$\"", "\"", Quote::Escape::doubling, true, "{"},
               {"@\"", "\"", Quote::Escape::doubling, true},
               {"$\"", "\"", Quote::Escape::backslash, false, "{"},
               double_quotes},
    .forms = {Form::character, Form::counted_quotes},
    .imports = {.read = read_class_name},
    .starts = {.is_bare_program = has_top_level_statements, .usual_name = "Program.cs"},
    .functions = {.respells_names = true},
    .layout = {.manifests = {".csproj", ".sln", "directory.build.props"}},
});

const Registered<Syntax> csproj_syntax({.extensions = {".csproj"},
                                        .quotes = {double_quotes},
                                        .imports = {.embedded = embedded_resources}});

}  // namespace
}  // namespace grader
