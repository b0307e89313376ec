#include "toolchain/solutions/blanked_values.hpp"

#include <doctest/doctest.h>

namespace grader {
namespace {

std::string blanked(const char* file, std::string_view text) {
    return ValueBlanker().blank(text, syntax_of(file));
}

TEST_CASE("blanking replaces values, and keeps those that differ apart") {
    CHECK(blanked("a.c", "f(90417, 0x1FUL, 90417, 0, 1)") == "f(127, 126UL, 127, 0, 1)");
    CHECK(blanked("a.c", "f('v', 'h', \"key\", \"\")") == "f('a', 'b', \"s2\", \"\")");
    CHECK(blanked("a.cpp", "R\"x(key)x\"/* key */+y") == "R\"x(s0)x\" +y");
    CHECK(blanked("a.rs", "println!(\"key {} {:3}\", a, b)") == "println!(\"s0{:?}{:?}\", a, b)");
}

TEST_CASE("blanking drops comments and disabled code, and keeps each line in its place") {
    CHECK(blanked("a.c", "a // key\n/* key\n*/ b\n#if 0\nkey\n#endif\nc // key") ==
          "a\n\nb\n\n\n\nc ");
    CHECK(blanked("a.c", "#define A \\\n  b") == "#define A \\\n  b");
    CHECK(blanked("a.py", "if a:  # key\n    b = \"key\"#key\n") == "if a:\n    b = \"s0\"\n");
}

TEST_CASE("blanking keeps what says which code is compiled") {
    for (const char* text :
         {"#include \"fare.h\"\n#include <map>\n#if A > 201103L\n#endif", "extern \"C\" int a;"})
        CHECK(blanked("a.cpp", text) == text);
    CHECK(blanked("a.go", "import (\n\t\"os\"\n)\nvar a = \"key\"") ==
          "import (\n\t\"os\"\n)\nvar a = \"s0\"");
}

}  // namespace
}  // namespace grader
