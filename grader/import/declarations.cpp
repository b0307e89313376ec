#include "import/declarations.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "import/pattern.hpp"
#include "import/source_outline.hpp"
#include "os/lists.hpp"
#include "submission/syntax.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

std::vector<std::string> split_parameters(std::string_view text) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char letter : text) {
        if (contains("([{<", {&letter, 1})) ++depth;
        if (contains(")]}>", {&letter, 1})) depth = std::max(depth - 1, 0);
        if (letter == ',' && depth == 0) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    for (std::string& part : parts) part = std::string(trim(part));
    std::erase_if(parts, [](const std::string& part) {
        return has_match(part, R"(^(|void|(&\s*)?(mut )?self)$)");
    });
    return parts;
}

DeclaredParameter read_parameter(const std::string& text, const std::string& extension) {
    const std::string plain = text.substr(0, text.find('='));
    if (has_match(extension, R"(^\.(c|cpp|java|cs)$)")) {
        const auto parts = find_match(plain, R"((?s)^(.*?)(\w+)\s*((?:\[\w*\]\s*)*)$)");
        if (!parts) return {};
        return {(*parts)[2], read_type((*parts)[1] + (*parts)[3], extension)};
    }
    const auto parts = find_match(
        plain, extension == ".go" ? R"((?s)^(\w+)(.*))" : R"((?s)(\w+)\??\s*(?::(.*))?$)");
    if (!parts) return {};
    return {(*parts)[1], read_type((*parts)[2], extension)};
}

void read_documented_types(const std::string& text, const std::string& extension,
                           Declaration& function) {
    const auto returns = find_match(text, R"(@returns?\s*\{([^}]*)\}|:rtype:[ \t]*(None|.*))");
    if (returns && function.returns.base.empty())
        function.returns = read_type((*returns)[1] + (*returns)[2], extension);
    std::vector<Match> documented =
        find_matches(text, R"(@param\s*\{([^}]*)\}\s*(\w*)|:type (\w+):(.*))");
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        DeclaredParameter& parameter = function.parameters[index];
        auto found = std::ranges::find_if(
            documented, [&](const Match& line) { return line[2] + line[3] == parameter.name; });
        // People rename a parameter and leave the template's comment.
        if (found == documented.end() && documented.size() == function.parameters.size()) {
            found = documented.begin() + static_cast<std::ptrdiff_t>(index);
        }
        if (found != documented.end() && parameter.type.base.empty()) {
            parameter.type = read_type((*found)[1] + (*found)[4], extension);
        }
    }
}

/// C passes lengths beside arrays, and spells a method `void stackPush(Stack* obj, int x)`.
void undo_c_conventions(Declaration& function) {
    std::vector<DeclaredParameter> kept;
    for (const DeclaredParameter& parameter : function.parameters) {
        if (has_match(parameter.name,
                      "^(return|ret|result|answer)(Size|ColumnSizes?|ColSize|_len|_size)$"))
            continue;
        DeclaredType* last = kept.empty() ? nullptr : &kept.back().type;
        const bool is_length =
            last && (last->depth > 0 || last->base == "string") &&
            has_match(parameter.name, "(Sizes?|_len|_rows|_cols)$") &&
            (parameter.name.starts_with(kept.back().name) || contains(parameter.name, "Col"));
        if (!is_length) {
            kept.push_back(parameter);
        } else if (last->base == "string" &&
                   last->depth == (contains(parameter.name, "ColSize") ? 1 : 0)) {
            *last = {"char", last->depth + 1};
        }
    }
    function.parameters = kept;
    function.default_count = 0;
    if (function.name.ends_with("Create")) {
        function.name = function.owner = function.returns.base;
    } else if (!kept.empty() && kept[0].name == "obj") {
        function.owner = kept[0].type.base;
        function.name.erase(0, function.owner.size());
        function.name = camel_case(function.name);
        function.parameters.erase(function.parameters.begin());
    }
}

Declaration declaration_of(const FunctionHeader& header, const std::string& extension) {
    Declaration function{
        header.owner, header.name, {}, read_type(header.returns, extension), header.is_helper};
    for (const std::string& text : split_parameters(header.parameters)) {
        function.parameters.push_back(read_parameter(text, extension));
        function.default_count = contains(text, "=") ? function.default_count + 1 : 0;
    }
    // Go's `a, b int`.
    for (size_t count = function.parameters.size(); extension == ".go" && count > 1; --count) {
        DeclaredType& type = function.parameters[count - 2].type;
        if (type.base.empty()) type = function.parameters[count - 1].type;
    }
    read_documented_types(header.documentation, extension, function);
    if (extension == ".c") undo_c_conventions(function);
    if (has_match(header.name, "^(__init__|[Cc]onstructor|new)$")) function.name = function.owner;
    const bool has_own_spelling = syntax_of("a" + extension).functions.respells_names ||
                                  (extension == ".go" && !header.owner.empty());
    if (has_own_spelling && function.name != function.owner)
        function.name = camel_case(function.name);
    return function;
}

}  // namespace

const std::vector<std::string>& signature_extensions() {
    static const std::vector<std::string> extensions = {".java", ".cpp", ".kt", ".cs", ".rs",
                                                        ".c",    ".go",  ".py", ".ts", ".js"};
    return extensions;
}

std::optional<std::string> signature_extension(std::string_view language) {
    static const std::map<std::string, std::string, std::less<>> aliases = {
        {"cc", "cpp"},    {"cxx", "cpp"},       {"c++", "cpp"},       {"kotlin", "kt"},
        {"csharp", "cs"}, {"rust", "rs"},       {"python", "py"},     {"python3", "py"},
        {"py3", "py"},    {"typescript", "ts"}, {"javascript", "js"}, {"mjs", "js"},
        {"cjs", "js"}};
    if (language.starts_with('.')) language.remove_prefix(1);
    const auto alias = aliases.find(language);
    std::string extension = "." + (alias == aliases.end() ? std::string(language) : alias->second);
    if (std::ranges::count(signature_extensions(), extension) == 0) return std::nullopt;
    return extension;
}

std::vector<Declaration> read_declarations(const SignatureSource& source) {
    return transformed(outline_source(source.text, source.extension), [&](const auto& header) {
        return declaration_of(header, source.extension);
    });
}

void drop_defaults(Declaration& function, size_t count) {
    for (; function.parameters.size() > count && function.default_count > 0;
         --function.default_count)
        function.parameters.pop_back();
}

std::string camel_case(std::string_view words) {
    std::string name;
    for (const Match& word : find_matches(words, "[A-Za-z0-9]+")) {
        name +=
            static_cast<char>(name.empty() ? std::tolower(word[0][0]) : std::toupper(word[0][0]));
        name += word[0].substr(1);
    }
    return name;
}

}  // namespace grader::importer
