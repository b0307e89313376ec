#include "submission/import_reader.hpp"

namespace grader {
namespace {

void read_rust_module(ImportReader& code) {
    if (code.take("path", "=") || code.take("include", "!", "("))
        code.add_beside(code.take_string());
    if (!code.take("mod")) return;
    const std::string name = code.take_word();
    if (code.take(";")) code.add_beside_or_at_top(name);
}

const Registered<Syntax> rust_syntax({
    .family = "rust",
    .extensions = {".rs"},
    .line_comments = {"//"},
    .block_comments = {{"/*", "*/", true}},
    .quotes = {long_double_quotes},
    .forms = {Form::character, Form::hashed_string},
    .imports = {.read = read_rust_module, .folder_module = "mod"},
    .functions = {.respells_names = true},
    .layout = {.manifests = {"cargo.toml", "cargo.lock"},
               .joining_manifest = "Cargo.toml",
               .tool_files = {"build.rs"}},
});

}  // namespace
}  // namespace grader
