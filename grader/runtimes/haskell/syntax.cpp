#include "submission/import_reader.hpp"

namespace grader {
namespace {

void read_haskell_import(ImportReader& code) {
    if (!code.take("import")) return;
    code.take("qualified");
    code.add_beside_or_at_top(code.take_dotted_name("/"));
}

const Registered<Syntax> haskell_syntax({
    .family = "haskell",
    .extensions = {".hs"},
    .line_comments = {"--"},
    .block_comments = {{"{-", "-}", true}},
    .quotes = {double_quotes},
    .forms = {Form::character, Form::haskell_names},
    .imports = {.read = read_haskell_import},
    .starts = {.input_marks = {"getContents", "interact"}},
    .layout = {.manifests = {".cabal", "package.yaml"}, .tool_files = {"Setup.hs"}},
});

}  // namespace
}  // namespace grader
