#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "os/fd.hpp"
#include "os/machine.hpp"
#include "os/subprocess.hpp"
#include "os/temp_dir.hpp"

namespace grader {
namespace {

TEST_CASE("the tightest quota on the way down counts, in either version of control groups") {
    const TempDir root;
    fs::create_directories(root.path() / "a/b");
    write_file(root.path() / "a/cpu.max", "150000 100000\n");
    write_file(root.path() / "a/b/cpu.max", "max 100000\n");
    write_file(root.path() / "a/b/memory.max", "1048576\n");
    CHECK(read_quota("0::/a/b\n", root.path()).cores == 1.5);
    CHECK(read_quota("0::/a/b\n", root.path()).memory_bytes == 1048576);
    CHECK_FALSE(read_quota("0::/\n", root.path()).cores);

    fs::create_directories(root.path() / "cpu,cpuacct");
    write_file(root.path() / "cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
    write_file(root.path() / "cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    CHECK(read_quota("2:cpu,cpuacct:/container\n", root.path()).cores == 3);
}

void write_new(int file) {
    write_all(file, "new", "the file");
}

TEST_CASE("an output file keeps a link and the mode, and leaves no draft") {
    const TempDir folder;
    write_file(folder.path() / "real", "old");
    fs::permissions(folder.path() / "real", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real", folder.path() / "link");
    write_output_file(folder.path() / "link", write_new);
    CHECK(read_own_file(folder.path() / "real") == "new");
    CHECK((fs::status(folder.path() / "real").permissions() & fs::perms::group_read) ==
          fs::perms::none);
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("an output file goes into a pipe, and an atomic write replaces a pipe or a link to one") {
    const TempDir folder;
    const fs::path pipe = folder.path() / "pipe";
    const fs::path link = folder.path() / "link";
    REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
    fs::create_symlink("pipe", link);
    const Fd reader(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
    write_output_file(pipe, write_new);
    write_output_file(link, write_new);
    std::string received(6, ' ');
    CHECK(::read(reader.get(), received.data(), received.size()) == 6);
    CHECK(received == "newnew");

    for (const fs::path& path : {link, pipe}) {
        REQUIRE(fs::is_fifo(pipe));
        write_file_atomically(path, write_new, Durability::none);
        REQUIRE(fs::is_regular_file(fs::symlink_status(path)));
        CHECK(read_own_file(path) == "new");
    }
}

TEST_CASE("a trusted program's output and failure are reported") {
    const TrustedRun run =
        run_trusted({"sh", "-c", "echo out; echo err >&2; exit 4"}, std::chrono::seconds(60));
    CHECK(run.out == "out\n");
    CHECK(run.err == "err\n");
    CHECK(run.failure == "exited with code 4");
    CHECK(run_trusted({"sleep", "60"}, std::chrono::seconds(0)).failure ==
          "did not end within 0 s");
}

}  // namespace
}  // namespace grader
