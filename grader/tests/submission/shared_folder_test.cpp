// Solutions from one folder share its files, and each still gets what it would get alone.
#include <doctest/doctest.h>

#include "submission/reading.hpp"
#include "tests/support/scratch.hpp"

namespace grader::tests::shared_folders {
namespace {

const std::optional<fs::path> kim = "kim";

SourceSet sources_of(const std::string& entry, SharedFolder* shared) {
    return read_sources({"kim", fs::path("kim") / entry, "python", kim},
                        FileType{"python", {".py"}}, {}, {}, {}, shared);
}

void write_each(const fs::path& folder, const Files& files) {
    for (const auto& file : files) write_file(folder / file.first, file.second);
}

TEST_CASE("a shared folder gives each solution the files that it would read alone") {
    const Scratch scratch;
    saved_all("kim", {{"a.py", "a"}, {"lib/b.py", "b"}, {"words.txt", "w"}, {"input.txt", "i"}});
    SUBCASE("where all fit") {}
    SUBCASE("where the entry decides which are left out") {
        for (const char* name : {"kim/large.py", "kim/lib/large.py"})
            saved(name, std::string(3 * mebibyte, '#'));
    }
    SharedFolders folders;
    const std::shared_ptr<SharedFolder> shared = folders.join(kim);
    REQUIRE(folders.join(kim) == shared);
    for (const char* entry : {"a.py", "lib/b.py", "input.txt"})
        CHECK((sources_of(entry, shared.get()) == sources_of(entry, nullptr)));
}

TEST_CASE("a folder is read once for the solutions that wait, and again for a later one") {
    const Scratch scratch;
    saved_all("kim", {{"a.py", "a"}, {"b.py", "old"}});
    SharedFolders folders;
    const auto first = folders.join(kim);
    const auto second = folders.join(kim);
    sources_of("a.py", first.get());
    saved("kim/b.py", "new");
    CHECK(sources_of("b.py", second.get()).text() == "old");
    CHECK(sources_of("b.py", folders.join(kim).get()).text() == "new");
}

TEST_CASE("a copy is shared only for the same files of the same student, and while there is room") {
    const Files own{{"a.py", "a"}};
    const auto is_shared = [&](SharedFolders& folders, const fs::path& other, const Files& files) {
        const auto first = folders.join(kim);
        const auto second = folders.join(other);
        const auto copy = first->copy_of("python", own, write_each);
        return copy == second->copy_of("python", files, write_each);
    };
    SharedFolders room_for_one(300);
    CHECK(is_shared(room_for_one, "kim", own));
    CHECK(!is_shared(room_for_one, "lee", own));
    CHECK(!is_shared(room_for_one, "kim", {{"a.py", "a"}, {"provided.py", "secret"}}));
    CHECK(is_shared(room_for_one, "kim", own));
    SharedFolders no_room(0);
    CHECK(!is_shared(no_room, "kim", own));
}

}  // namespace
}  // namespace grader::tests::shared_folders
