#include "toolchain/tools/own_words.hpp"

#include <doctest/doctest.h>

#include "runtimes/c/c_functions.hpp"
#include "runtimes/native/native_flags.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

TEST_CASE("a command's own words are all but those for its files") {
    CHECK(own_words(split_words("env A=1 cc {sources} -o {out} -I {folder} {flags} -lm")) ==
          split_words("env A=1 cc -I {folder} -lm"));
    CHECK(own_words(split_words("java -cp {out}:a.jar -Xss8m {main_stem}")) ==
          split_words("java -Xss8m"));
    CHECK(own_words(split_words("cc -o{out} {main}")) == Words{"cc"});
    CHECK_THROWS_AS(own_words({"sh", "-c", "cc -o {out} {main}"}), UnfitCommand);
    CHECK_THROWS_AS(own_words(split_words("build.sh {out} {main}")), UnfitCommand);
}

TEST_CASE("a compile and its link are joined, and the commands around them are left") {
    const CompileSteps steps = with_link_joined(
        split_steps({split_words("lint {main}"), split_words("env cc -O1 -c {sources} -o a.o"),
                     split_words("env cc a.o -o {out} -lm"), split_words("strip {out}")}));
    CHECK(steps.compiler == split_words("env cc -O1 {sources} -o {out} -lm"));
    CHECK(steps.others.before == std::vector<Words>{split_words("lint {main}")});
    CHECK(steps.others.after == std::vector<Words>{split_words("strip {out}")});
}

TEST_CASE("the last flag chooses the standard") {
    CHECK(standard_in({"-O2"}, 2014) == 2014);
    CHECK(standard_in({"-std=c++11", "-std=gnu++2b"}, 2014) == 2020);
    CHECK(standard_in({"-std=c99", "-ansi"}, 2017) == 1990);
}

TEST_CASE("Clang's arrays are read as the pointers that they are") {
    const auto functions = parse_printed_code(
        "static int *f(int a[], int g[][3], int m[r][c], char *s[], const char *const t) {\n"
        "    if (a) {\n}\nint declared(int);\n",
        "");
    REQUIRE(functions.size() == 1);
    CHECK(functions[0].name == "f");
    CHECK(functions[0].parameters ==
          Words{"int *@", "int (*@)[3]", "int (*@)[]", "char **@", "const char *const @"});
}

}  // namespace
}  // namespace grader
