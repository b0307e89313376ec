#include "toolchain/compile_cache.hpp"

#include <doctest/doctest.h>

#include "os/temp_dir.hpp"

namespace grader {
namespace {

TEST_CASE("a damaged or misplaced entry is a miss") {
    const TempDir folder;
    CompileCache cache(folder.path());
    cache.store("a", ByteSource("contents"));
    cache.store("b", ByteSource("other"));
    REQUIRE(cache.find("a") == "contents");
    const fs::path file = cache.find_file("a").value();
    const std::string stored = read_own_file(file);
    for (const std::string& damaged : {std::string(), stored.substr(1), "X" + stored.substr(1),
                                       read_own_file(*cache.find_file("b"))}) {
        write_file(file, damaged);
        CHECK_FALSE(cache.find("a"));
    }
}

TEST_CASE("the cache stays within its size, drops the least used, and touches no other file") {
    const TempDir folder;
    write_file(folder.path() / "notes.txt", "mine");
    CompileCache cache(folder.path(), 10'000);
    for (int index = 0; index < 40; ++index) {
        cache.store(std::to_string(index), ByteSource(std::string(1000, 'x')));
        fs::last_write_time(cache.find_file(std::to_string(index)).value(),
                            fs::file_time_type::clock::now() - std::chrono::hours(100 - index));
        CHECK(cache.find("0"));
    }
    uint64_t total = 0;
    for (const auto& entry : fs::directory_iterator(folder.path())) total += entry.file_size();
    CHECK(total <= 10'000);
    CHECK_FALSE(cache.find("1"));
    CHECK(fs::exists(folder.path() / "notes.txt"));
}

}  // namespace
}  // namespace grader
