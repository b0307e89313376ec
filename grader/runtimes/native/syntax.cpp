#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void read_include(ImportReader& code) {
    if (!code.take("#", "include")) return;
    const std::string name = code.take_string();
    code.add_beside_or_at_top(name);
    if (!name.empty()) code.add("include/" + name);
}

/// A macro counts as set only if the file or the judge defines it.
std::string without_optional_branches(const std::string& text, const Syntax& syntax) {
    enum class Branch { kept, kept_alone, optional };
    std::set<std::string> defined{"ONLINE_JUDGE", "__linux__", "__GNUC__", "1"};
    std::vector<Branch> branches;
    size_t optional_count = 0;
    const auto enter = [&](Branch branch) {
        branches.push_back(branch);
        if (branch == Branch::optional) ++optional_count;
    };
    std::string kept;
    const std::string code = mask_comments_and_strings(text, syntax);
    for (const std::string_view line : split_lines(code)) {
        if (!trim(line).starts_with('#')) {
            if (optional_count == 0) kept.append(line).append("\n");
            continue;
        }
        std::vector<Token> words = tokens_of(line, syntax);
        std::erase_if(words, [](const Token& token) {
            return token.is("defined") || token.is("#") || token.is("(") || token.is(")");
        });
        if (words.empty()) continue;
        const std::string_view name = words[0].text;
        if (name == "define" && words.size() > 1) defined.emplace(words[1].text);
        if (name.starts_with("if")) {
            const bool is_negated = name == "ifndef" || has_code_at(words, 1, {"!"});
            const bool is_true = defined.contains(std::string(words.back().text)) != is_negated;
            const bool is_simple = words.size() == (has_code_at(words, 1, {"!"}) ? 3 : 2);
            enter(!is_simple ? Branch::kept : is_true ? Branch::kept_alone : Branch::optional);
        } else if (!branches.empty() && (name == "endif" || name.starts_with("el"))) {
            const Branch last = branches.back();
            branches.pop_back();
            if (last == Branch::optional) --optional_count;
            if (name != "endif")
                enter(last == Branch::kept_alone ? Branch::optional : Branch::kept);
        }
    }
    return kept;
}

const Registered<Syntax> c_syntax({
    .family = "c",
    .extensions = {".c", ".h", ".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".inc", ".inl",
                   ".ipp", ".tpp", ".m"},
    .line_comments = {"//"},
    .block_comments = {{"/*", "*/"}},
    .quotes = {double_quotes},
    .forms = {Form::character, Form::preprocessor, Form::tagged_string},
    .imports = {.read = read_include,
                .keeps_extension = true,
                .relative_keywords = {"include"},
                .searches_top = true},
    .starts = {.input_marks = {"cin"}, .without_optional_code = without_optional_branches},
    .layout = {.header_extensions = {".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp"}},
});

}  // namespace
}  // namespace grader
