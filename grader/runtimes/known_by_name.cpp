#include "submission/syntax.hpp"

namespace grader {
namespace {

// The comments and strings of languages that users commonly add.
const Registered<Syntax> slash_comments({{},
                                         {".d", ".dart", ".groovy", ".php", ".swift", ".zig"},
                                         {"//"},
                                         {{"/*", "*/"}},
                                         {triple_quotes, double_quotes, single_quotes}});
const Registered<Syntax> hash_comments({{},
                                        {".ex", ".exs", ".jl", ".nim", ".pl", ".r", ".sh"},
                                        {"#"},
                                        {},
                                        {triple_quotes, double_quotes, single_quotes}});
const Registered<Syntax> dash_comments(
    {{}, {".adb", ".lua", ".sql"}, {"--"}, {}, {double_quotes, single_quotes}});
const Registered<Syntax> ml_comments(
    {{}, {".fs", ".ml"}, {"//"}, {{"(*", "*)", true}}, {long_double_quotes}, {Form::character}});
const Registered<Syntax> lisp_comments(
    {{}, {".clj", ".lisp", ".rkt"}, {";"}, {{"#|", "|#", true}}, {long_double_quotes}});

}  // namespace
}  // namespace grader
