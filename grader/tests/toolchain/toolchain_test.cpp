#include "toolchain/tools/tool_files.hpp"

#include <doctest/doctest.h>

#include "os/temp_dir.hpp"
#include "runtimes/cpp/precompiled_headers.hpp"

namespace grader {
namespace {

TEST_CASE("a header that is linked from elsewhere is found, and no link opens a whole prefix") {
    const TempDir prefix;
    const fs::path root = fs::canonical(prefix.path());
    fs::create_directories(root / "include/asm");
    fs::create_directories(root / "lib");
    write_file(root / "lib/errno.h", "");
    write_file(root / "include/plain.h", "");
    fs::create_symlink("../../lib/errno.h", root / "include/asm/errno.h");
    fs::create_symlink("plain.h", root / "include/alias.h");
    fs::create_symlink("nowhere", root / "include/broken.h");
    fs::create_symlink("..", root / "include/up");
    CHECK(link_targets({root / "include", root / "absent"}) == std::vector{root / "lib/errno.h"});
}

TEST_CASE("a file's opening headers end at anything that could change their meaning") {
    using Headers = std::set<std::string>;
    CHECK(
        opening_headers("// a\r\n\n#include<map> // b\n #include <set>\nint a;\n#include <list>") ==
        Headers{"map", "set"});
    for (const char* start : {"#define _GLIBCXX_DEBUG", "/*", "// goes on \\", "#if 0",
                              "#include \"mine.h\"", "#include <a> /* >"})
        CHECK(opening_headers(std::string(start) + "\n#include <map>").empty());
}

}  // namespace
}  // namespace grader
