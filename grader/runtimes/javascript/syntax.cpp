#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

void read_javascript_import(ImportReader& code) {
    std::string name;
    if (code.take("require", "(") || code.take("import", "(")) {
        name = code.take_argument();
    } else if (code.take("from") || code.take("import")) {
        name = code.take_string();
    }
    if (name.empty()) return;
    fs::path path = name;
    // TypeScript names calc.ts by the file that it becomes.
    if (syntax_of(path).family == "javascript") path.replace_extension();
    if (name.starts_with('.')) {
        code.add_beside(path);
    } else if (contains(name, "/")) {
        code.add(path.native().substr(name.find('/') + 1));  // An alias, such as "@/calc".
    }
}

const Registered<Syntax> javascript_syntax({
    .family = "javascript",
    .extensions = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"},
    .line_comments = {"//", "#!"},
    .block_comments = {{"/*", "*/"}},
    .quotes = {double_quotes, single_quotes, {"`", "`", Quote::Escape::backslash, true, "${"}},
    .forms = {Form::regex},
    .imports = {.read = read_javascript_import,
                .folder_module = "index",
                .relative_keywords = {"require", "import", "from"},
                .relative_prefix = "./"},
    .starts = {.main_guards = {"require.main"}},
    .layout = {.manifests = {"package.json", "tsconfig.json"},
               .tool_files = {".config"},
               .declarations = ".d",
               .translates = {".ts", ".js"}},
});

}  // namespace
}  // namespace grader
