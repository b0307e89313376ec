#include "import/source_outline.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "import/pattern.hpp"
#include "os/lists.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

/// How far from its parameters a header's other parts may lie.
constexpr size_t header_reach = 200;

/// Comments, strings and directives become spaces, so that offsets stay.
std::string code_of(const std::string& source, const Syntax& syntax) {
    std::string code = mask_comments_and_strings(source, syntax);
    for (const Match& directive : find_matches(code, R"((?m)^[ \t]*#.*)"))
        code.replace(directive.begin, directive.end - directive.begin,
                     directive.end - directive.begin, ' ');
    return code;
}

/// The offset of the bracket that closes the one at offset `open`, or the text's size.
size_t closing_offset(std::string_view code, Tokens tokens, size_t open) {
    const auto offset_of = [&](const Token& token) {
        return static_cast<size_t>(token.text.data() - code.data());
    };
    const auto opener = std::ranges::lower_bound(tokens, open, {}, offset_of);
    const size_t closer = closing_bracket(tokens, static_cast<size_t>(opener - tokens.begin()));
    return closer < tokens.size() ? offset_of(tokens[closer]) : code.size();
}

/// Reads the text on both sides of a pair of parentheses.
std::optional<FunctionHeader> header_around(std::string_view before, std::string_view after,
                                            std::string_view extension, const std::string& owner) {
    FunctionHeader header;
    header.owner = owner;
    const auto read = [&](const char* name_pattern, const char* returns_pattern) {
        const auto name = find_match(before, name_pattern);
        const auto returns = find_match(after, returns_pattern);
        if (!name || !returns) return false;
        if (!(*name)[1].empty()) header.owner = (*name)[1];
        header.name = (*name)[2];
        header.returns = trim((*returns)[1]);
        return true;
    };
    bool found = false;
    if (extension == ".go") {
        found = read(R"(\bfunc\s*(?:\(\s*\w*[\s*]+(\w+)\s*\))?\s*(\w+)\s*$)",
                     R"(^\s*(?:\(\s*\w+ )?([^{)\n]*))");
        if (header.name == "Constructor") header.owner = replace_all(header.returns, "*", "");
        if (header.returns.empty()) header.returns = "void";
    } else if (extension == ".rs") {
        found = read(R"(\bfn\s+()(\w+)\s*(?:<.*>)?$)", R"(^\s*(?:->([^{]*))?\{)");
        if (header.returns.empty()) header.returns = "void";
    } else if (extension == ".kt") {
        found = read(R"(\bfun\s+()(\w+)\s*$)", R"(^\s*(?::([^{=\n]*))?)") ||
                read(R"(\bclass\s+((\w+))\s*$)", "()");
        if (header.returns.empty() && !trim(after).starts_with('=')) header.returns = "void";
    } else if (extension == ".js" || extension == ".ts") {
        const char* returns = R"(^\s*(?::([^{=]*))?(?:\{|=>))";
        found = read(R"((?:(\w+)\.prototype\.)?(\w+)\s*=\s*(?:function\s*\w*\s*)?$)", returns) ||
                read(R"(\bfunction\s+()(\w+)\s*$)", returns) ||
                (!owner.empty() && read(R"(()(\w+)\s*$)", returns));
    } else if (const auto name = find_match(
                   before, R"(([\w\s<>\[\],.*&@]*?(?:::[\w\s<>\[\],.*&]*?)*)\b(\w+)\s*$)")) {
        found = has_match(after, R"(^\s*(\{|:|=>|const\b|noexcept\b|throws\b))");
        header.returns = trim((*name)[1]);
        header.name = (*name)[2];
    }
    header.is_helper = has_match(before, R"(\bprivate [^\n;{}]*$)");
    return found ? std::optional(header) : std::nullopt;
}

/// Headers by the offset of their parameters.
using Outline = std::map<size_t, FunctionHeader>;

Outline outline_braces(std::string_view source, std::string_view code, Tokens tokens,
                       std::string_view extension) {
    Outline outline;
    std::vector<std::string> owners = {""};
    size_t start = 0;
    for (size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '(') {
            const size_t close = closing_offset(code, tokens, at);
            if (close == code.size()) break;
            const size_t from = std::max(start, at - std::min(at, header_reach));
            if (auto header =
                    header_around(code.substr(from, at - from),
                                  code.substr(close + 1, header_reach), extension, owners.back())) {
                header->parameters = code.substr(at + 1, close - at - 1);
                const size_t previous =
                    outline.empty() ? start : std::max(start, outline.rbegin()->first);
                const std::string_view above = source.substr(previous, at - previous);
                header->documentation = above.substr(std::min(above.rfind("/**"), above.size()));
                outline[at] = *header;
            }
            at = close;
        } else if (code[at] == '{') {
            const std::string_view opening = code.substr(start, at - start);
            if (const auto type = find_match(
                    opening,
                    R"((?s)^.*\b(?:class|struct|impl|object)\s+(\w+)\s*(?:\([^()]*\)\s*)?(?:(?::|extends|implements|final)[^()]*(?:\(\))?\s*)?$)")) {
                owners.push_back((*type)[1]);
            } else if (has_match(opening, R"(\b(namespace\s+[\w.]*|companion object)\s*$)")) {
                owners.push_back(owners.back());
            } else {
                at = closing_offset(code, tokens, at);
            }
        } else if (code[at] == '}' && owners.size() > 1) {
            owners.pop_back();
        }
        if (at < code.size() && contains(";{}", code.substr(at, 1))) start = at + 1;
    }
    return outline;
}

Outline outline_python(std::string_view source, std::string_view code, Tokens tokens) {
    Outline outline;
    std::string owner;
    size_t function_indent = SIZE_MAX;
    size_t done = 0;
    for (const Match& line :
         find_matches(code, R"((?m)^([ \t]*)(?:class\s+(\w+)|def\s+(\w+)\s*\())")) {
        const size_t indent = line[1].size();
        if (line.begin < done || indent > function_indent) continue;
        if (indent == 0) owner = line[2];
        function_indent = indent;
        if (line[3].empty()) {
            if (indent == 0) function_indent = SIZE_MAX;
            continue;
        }
        done = closing_offset(code, tokens, line.end - 1);
        FunctionHeader& header = outline[line.end - 1];
        header.owner = owner;
        header.name = line[3];
        const std::string_view written = source.substr(line.end, done - line.end);
        header.parameters = code.substr(line.end, written.size());
        // A quoted hint, such as 'Node', counts, and a default value does not.
        bool is_default = false;
        for (const Token& token : tokens_of(written, syntax_of("a.py"))) {
            const auto at = static_cast<size_t>(token.text.data() - written.data());
            if (!is_default) header.parameters.replace(at, token.text.size(), token.text);
            is_default = token.is("=");
        }
        if (const auto rest = find_match(source.substr(done),
                                         R"(^\)\s*(?:->([^:]*))?:\s*(?s:\x22{3}(.*?)\x22{3})?)")) {
            header.returns = (*rest)[1];
            header.documentation = (*rest)[2];
        }
    }
    return outline;
}

void mark_called(Outline& outline, std::string_view code) {
    std::map<std::string, bool> is_called;
    for (const Match& call : find_matches(code, R"((?m)(^\S.*)|\b(\w+)\s*\()")) {
        const auto next = outline.upper_bound(call.end - 1);
        // A call at the margin, or in main, tries the solution out.
        if (next == outline.begin() || !call[1].empty()) continue;
        const std::string& caller = std::prev(next)->second.name;
        if (caller != call[2] && !has_match(caller, "^[Mm]ain$")) is_called[call[2]] = true;
    }
    for (auto& [offset, header] : outline)
        header.is_helper = header.is_helper || is_called[header.name];
}

}  // namespace

std::vector<FunctionHeader> outline_source(const std::string& source, std::string_view extension) {
    const std::string code = code_of(source, syntax_of("a" + std::string(extension)));
    const std::vector<Token> tokens = tokens_of(code, Syntax());
    Outline outline = extension == ".py" ? outline_python(source, code, tokens)
                                         : outline_braces(source, code, tokens, extension);
    mark_called(outline, code);
    return transformed(outline, &Outline::value_type::second);
}

}  // namespace grader::importer
