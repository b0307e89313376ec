#include <doctest/doctest.h>

#include "submission/definitions.hpp"
#include "submission/mentions.hpp"
#include "submission/project_rules.hpp"
#include "submission/start.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

const FileType c_files{"c", {".c"}, {".h"}, {"main("}, true};
const FileType csharp_files{"csharp", {".cs"}, {}, {"Main("}, true};
const FileType python_files{"python", {".py"}};
const FileType rust_files{"rust", {".rs"}, {}, {"fn main("}};
const FileType typescript_files{"typescript", {".ts"}};

std::string start_of(const FileType& type, const Files& files, const std::string& callee = {}) {
    std::vector<fs::path> sources;
    for (const auto& file : files) sources.emplace_back(file.first);
    const auto candidates = choose_entry({{}, files}, sources, type, callee).candidates;
    return join({candidates.begin(), candidates.end()}, " ");
}

/// The names of the files that the program has once the driver has joined it.
std::string joined_with(const Files& provided, const FileType& type, const Files& files) {
    SourceSet program{{}, files, files.begin()->first};
    apply_project_rules(program, {provided}, type);
    std::vector<std::string> names;
    for (const auto& file : program.files) names.push_back(file.first);
    return join(names, " ");
}

TEST_CASE("only a definition marks the start") {
    CHECK(c_files.has_entry_mark("int\nmain\t(void)\n{}"));
    for (const char* text : {"// int main() {}", "char* s = \" main() {\";", "int main();",
                             "int domain(int x) {}", "#if 0\nint main() {}\n#endif"})
        CHECK_FALSE(c_files.has_entry_mark(text));
    CHECK(csharp_files.has_entry_mark("#nullable enable\nusing System;\nConsole.Write(1);"));
    CHECK_FALSE(
        csharp_files.has_entry_mark("using A;\n[B] static class C { int D() => E.Main(); }"));
    const FileType pascal{"pascal", {".pas"}, {}, {"program"}};
    CHECK(pascal.has_entry_mark("{$mode objfpc} uses calc; begin end."));
    CHECK_FALSE(pascal.has_entry_mark("{ for my program } UNIT calc;"));
}

TEST_CASE("imports are read from code") {
    struct Use {
        const char* user;
        const char* text;
        const char* imported;
    };
    for (const auto& [user, text, imported] : std::vector<Use>{
             {"a.c", "/*\n#include \"no.h\"\n*/ \n# include <b.h>", "include/b.h"},
             {"a.py", "'''\nimport no\n'''\nfrom b import no", "b.py"},
             {"a.py", "import os.no as x, b", "b.py"},
             {"p/a.py", "from . import (c,\n b)", "p/b.py"},
             {"a.py", "import p.q.b", "p/__init__.py"},
             {"a.ts", "// import './no'\nimport type { B } from './b.js'", "b.ts"},
             {"s/a.js", "log('./no'); require('../lib')", "lib/index.js"},
             {"A.java", "/* no.x */ class A extends B {}", "B.java"},
             {"a.go", "import (\n\"fmt\"\nx \"m/calc\"\n)", "calc/sum.go"},
             {"src/a.rs", "mod no {} pub mod b;", "src/b/mod.rs"},
             {"a.rb", "puts 'no'\nrequire_relative 'lib/b'", "lib/b.rb"},
             {"a.pas", "{ uses no; } USES Math, Calc;", "CALC.pas"},
             {"a.pas", "{$I b.inc}", "b.inc"},
             {"a.hs", "-- import no\nimport qualified Data.B as B", "src/Data/B.hs"}}) {
        const std::string source(text);
        CAPTURE(source);
        const Mentions mentions(user, text);
        CHECK(mentions.imports(imported));
        CHECK_FALSE(
            mentions.imports(fs::path("no").replace_extension(fs::path(imported).extension())));
    }
}

TEST_CASE("the start is the file that nothing imports, and no test or declaration") {
    CHECK(start_of(python_files, {{"calc.py", "import util"}, {"util.py", "'''import calc'''"}}) ==
          "calc.py");
    CHECK(start_of(python_files, {{"a.py", "# __main__ main()"}, {"b.py", ""}}) == "a.py b.py");
    CHECK(start_of(typescript_files, {{"app.ts", "import './calc.js'"},
                                      {"calc.ts", ""},
                                      {"node.d.ts", ""},
                                      {"jest.config.ts", ""},
                                      {"calc.spec.ts", "import './app'"}}) == "app.ts");
    const std::string main = "fn main() {}";
    CHECK(start_of(rust_files, {{"build.rs", main},
                                {"examples/main.rs", main},
                                {"src/bin/x/main.rs", main},
                                {"src/lib.rs", ""},
                                {"src/main.rs", main}}) == "src/main.rs");
    CHECK(start_of(csharp_files, {{"App/Calc.cs", "class C {}"},
                                  {"App/Start.cs", "Run();"},
                                  {"App.Tests/Program.cs", "Run();"}}) == "App/Start.cs");
    CHECK(start_of(c_files, {{"main.c", "int f() {}"}, {"test/sum.c", "int main() {}"}}) ==
          "test/sum.c");
}

TEST_CASE("a program that is named like a test starts before its library") {
    const std::string library =
        "\"\"\"Sums.\"\"\"\nN = max(\n1, 2)\n@cache\ndef add(a):\n  print(a)";
    for (const char* name :
         {"ex1.d.py", "CarSpec.py", "examples/run.py", "speed_test.py", "test.py"}) {
        CHECK(start_of(python_files,
                       {{name, "import helper\nhelper.add(1)"}, {"helper.py", library}}) == name);
        CHECK(start_of(python_files,
                       {{name, "import helper\ndef f(): pass"}, {"helper.py", library}},
                       "f") == name);
    }
    const FileType java{"java", {".java"}, {}, {"void main("}};
    const std::string demo = "class Bank { void main() {} }";
    const std::string reader = "class A { void main() { Bank.add(System.in); } }";
    CHECK(start_of(java, {{"Bank.java", demo}, {"BankTest.java", reader}}) == "BankTest.java");
    CHECK(start_of(java, {{"Bank.java", reader}, {"BankTest.java", reader}}) == "Bank.java");
}

TEST_CASE("a student's own test does not start in place of the solution") {
    for (const char* name : {"test.py", "tests.py", "test_sum.py"}) {
        const std::string test = "import sum\nif __name__ == '__main__': check(sum.f, sys.stdin)";
        for (const char* text : {"if __name__ == '__main__': f(input())", "a = 1; f(open(0))"})
            CHECK(start_of(python_files, {{name, test}, {"sum.py", text}}) == "sum.py");
        CHECK(start_of(python_files, {{name, test}, {"sum.py", "def f(): pass"}}, "f") == "sum.py");
    }
    CHECK(start_of({"javascript", {".js"}}, {{"sum.js", "require('fs').readFile(0, f)"},
                                             {"test.js", "check(require('./sum'))"}}) == "sum.js");
    CHECK(start_of({"ruby", {".rb"}}, {{"app.rb", "require_relative 'calc'\nputs add"},
                                       {"calc.rb", "def add\n  1\nend"},
                                       {"test.rb", "require_relative 'calc'\nadd"}}) == "app.rb");
}

TEST_CASE("a main that is compiled only on request is no rival") {
    for (const char* condition :
         {"#ifdef UNIT_TEST", "#if defined(DEMO)", "#ifndef ONLINE_JUDGE", "#ifndef DEMO\n#else"})
        CHECK(start_of(c_files, {{"aux.c", std::string(condition) + "\nint main() {}\n#endif"},
                                 {"sum.c", "#if !defined(TEST)\nint main() {}\n#endif"}}) ==
              "sum.c");
    CHECK(start_of({"go", {".go"}, {}, {"func main("}},
                   {{"main.go", "//go:build ignore\n\npackage main\nfunc main() {}"},
                    {"sum.go", "//go:build linux\n\npackage main\nfunc main() {}"}}) == "sum.go");
}

TEST_CASE("a provided driver finds the modules that it imports") {
    const Files driver{{"main.py", "import sys\nfrom area import square"}};
    CHECK(joined_with(driver, python_files, {{"src/area.py", ""}}) ==
          "area.py main.py src/area.py");
    CHECK(joined_with(driver, python_files, {{"a.py", ""}, {"hw/area.py", ""}, {"hw/b.txt", ""}}) ==
          "a.py area.py b.txt hw/area.py hw/b.txt main.py");
    CHECK(joined_with(driver, python_files,
                      {{"area.py", ""}, {"old/area.py", ""}, {"old/b.py", ""}}) ==
          "area.py main.py old/area.py old/b.py");
    CHECK(joined_with({{"main.py", "import shapes.area"}}, python_files,
                      {{"hw/shapes/area.py", ""}}) == "main.py shapes/area.py");
    CHECK(joined_with({{"main.c", "#include \"area.h\"\nint main() {}"}}, c_files,
                      {{"src/area.c", ""}, {"src/area.h", ""}}) == "area.c area.h main.c");
}

TEST_CASE("a function comes before Solution's method only if its code uses Solution") {
    const auto wraps = [](const char* file, const char* text) {
        return places_of_function(text, file, "maxRow").has_wrapper;
    };
    CHECK(wraps("a.cpp", "int maxRow(int n) { return Solution().maxRow(n); }"));
    CHECK(wraps("a.rs", "fn max_row(n: i32) -> i32 { Solution::max_row(n) }"));
    CHECK(wraps("a.kt", "fun maxRow(n: Int) =\n Solution().maxRow(n)"));
    CHECK_FALSE(
        wraps("a.kt", "fun maxRow(n: Int) = n\nfun main() { maxRow(1)\n val s = Solution() }"));
    CHECK_FALSE(wraps("a.cpp", "int maxRow(int n) { /* Solution */ } int main() { Solution s; }"));
    CHECK_FALSE(wraps("a.cpp", "int main() { if (maxRow(1)) { Solution s; } }"));
    CHECK_FALSE(wraps("A.java", "class Solution { int maxRow() { return Solution.N; } }"));
    CHECK_FALSE(
        places_of_function("// class Solution { maxRow }", "a.cpp", "maxRow").is_in_solution);
}

}  // namespace
}  // namespace grader
