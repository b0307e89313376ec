#include "submission/import_reader.hpp"

namespace grader {
namespace {

void read_ruby_require(ImportReader& code) {
    if (code.take("require_relative")) {
        code.add_beside(code.take_argument());
    } else if (code.take("require") || code.take("load") || code.take("autoload")) {
        code.add_beside_or_at_top(code.take_argument());
    }
}

const Registered<Syntax> ruby_syntax({
    .family = "ruby",
    .extensions = {".rb"},
    .line_comments = {"#"},
    .quotes = {{"\"", "\"", Quote::Escape::backslash, true, "#{"},
               {"'", "'", Quote::Escape::backslash, true},
               {"`", "`"}},
    .forms = {Form::regex, Form::ruby_literals},
    .imports = {.read = read_ruby_require, .relative_keywords = {"require_relative"}},
    .starts = {.main_guards = {"__FILE__ ==", "== __FILE__"}, .input_marks = {"ARGF", "$<"}},
});

}  // namespace
}  // namespace grader
