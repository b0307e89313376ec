#include "submission/import_reader.hpp"

namespace grader {
namespace {

const Registered<Syntax> kotlin_syntax({
    .family = "java",
    .extensions = {".kt", ".kts", ".scala"},
    .line_comments = {"//"},
    .block_comments = {{"/*", "*/", true}},
    .quotes = {{R"(""")", R"(""")", Quote::Escape::none, true, "${"},
               {"\"", "\"", Quote::Escape::backslash, false, "${"}},
    .forms = {Form::character},
    .imports = {.read = read_class_name},
    .starts = {.input_marks = {"System.in"}},
    .functions = {.keyword = "fun"},
});

}  // namespace
}  // namespace grader
