#include "submission/import_reader.hpp"

namespace grader {
namespace {

const Registered<Syntax> java_syntax({
    .family = "java",
    .extensions = {".java"},
    .line_comments = {"//"},
    .block_comments = {{"/*", "*/"}},
    .quotes = {triple_quotes, double_quotes},
    .forms = {Form::character},
    .imports = {.read = read_class_name},
    .starts = {.input_marks = {"System.in"}},
    .layout = {.built_extension = ".class"},
});

}  // namespace
}  // namespace grader
