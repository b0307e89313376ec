"""What a solution can find out of files that it may not read, and of its other cases."""

import os

import pytest
from harness import BUILD, TINY, case_verdicts, function_suite, grader, judge, only, stdio_suite, why, write

SIZE = 31337
TIME = 1234567890

EVERY_STAT = r"""#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
struct stat s;
void show(long result) {
    if (result == 0) printf("%ld %ld %ld %ld\n", s.st_size, s.st_mtime, s.st_atime, s.st_blocks * 1000);
}
int main(void) {
    char path[999], through[1200];
    scanf("%998s", path);
    show(stat(path, &s));
    show(lstat(path, &s));
    show(syscall(SYS_stat, path, &s));
    show(fstatat(0, path, &s, AT_EMPTY_PATH));
    sprintf(through, "/proc/self/root%s", path);
    show(stat(through, &s));
    show(fstatat(open("/usr", O_PATH), (sprintf(through, "..%s", path), through), &s, 0));
    int held = open(path, O_PATH);
    show(fstat(held, &s));
    show(syscall(SYS_fstat, held, &s));
    sprintf(through, "/proc/self/fd/%d", held);
    show(stat(through, &s));
    struct statx x;
    if (syscall(SYS_statx, AT_FDCWD, path, 0, STATX_ALL, &x) == 0) printf("%lld\n", x.stx_size);
    puts("done");
}"""


@pytest.fixture
def answer_file(tmp_path):
    path = write(tmp_path / "data/1.ans", "x" * SIZE)
    os.utime(path, (TIME, TIME))
    return path


def printed(results):
    return only(results)["cases"][0]["stdout"]


@pytest.mark.parametrize("faults", [
    "mount", "unshare,setns,ptrace,process_vm_readv,process_vm_writev", "landlock_create_ruleset",
    "landlock_create_ruleset,openat2", "seccomp-listener",
])
def test_no_call_tells_the_size_or_times_of_a_closed_file(answer_file, faults):
    suite = write("s.json", stdio_suite([(str(answer_file), "")]))
    lines = printed(judge(suite, write("s.c", EVERY_STAT), before=[BUILD / "bin/on_host", faults])).splitlines()
    assert set(lines) == {"0 0 0 0", "done"} and len(lines) >= 7


def test_each_of_those_calls_tells_them_without_the_sandbox(answer_file):
    suite = write("s.json", stdio_suite([(str(answer_file), "")]))
    results = judge(suite, write("s.c", EVERY_STAT), "--sandbox=best-effort",
                    before=[BUILD / "bin/on_host", "landlock_create_ruleset,seccomp"])
    assert printed(results).count(str(SIZE)) == 10


def test_a_function_gets_true_answers_for_the_descriptor_that_loaded_it(answer_file, host):
    source = """#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
long size_of(const char* path, int flags) {
    struct stat info = {};
    close(6);
    return fstat(open(path, flags), &info) ? 0 : info.st_size;
}
long at_load = size_of("/etc/ld.so.cache", O_RDONLY);
long solution() { return at_load + size_of("/etc/ld.so.cache", O_RDONLY) + size_of("%s", O_PATH); }"""
    suite = write("s.json", function_suite({}, "long", [(2 * os.path.getsize("/etc/ld.so.cache"),)]))
    solution = only(judge(suite, write("s.cpp", source % answer_file), before=host))
    assert solution["verdict"] == "AC", solution


def test_a_build_cannot_find_them_out_either(answer_file, host):
    write("class/kim/main.sh", "cat size")
    write("class/kim/main.c", "")
    write("class/kim/build.sh", f"stat -c '%s %Y' {answer_file} >&2; exit 1")
    suite = write("s.json", stdio_suite([("", "")], build=["sh", "build.sh"], run=["sh", "main.sh"]))
    assert why(only(judge(suite, "class", "--students", before=host))).endswith("\n0 0")


def test_a_host_that_cannot_hide_them_is_refused_by_name():
    before = [BUILD / "bin/on_host", "seccomp-listener,ptrace"]
    refused = grader("run", write("s.json", [TINY]), before=before)
    assert refused.returncode == 3 and "sizes and times" in refused.stderr
    results = judge("s.json", "--sandbox=best-effort", before=before)
    assert results["run"].returncode == 0 and "landlock" in results["environment"]["sandbox"]


def test_its_own_files_and_streams_keep_their_sizes(host):
    write("class/kim/data.txt", "12345")
    write("class/kim/main.py", """import os
open("made", "w").write("123")
print(os.stat("data.txt").st_size, os.stat("made").st_size, os.fstat(0).st_size, os.stat("/dev/stdin").st_size,
      os.path.exists("absent"), os.path.isdir("/etc"), os.path.islink("/proc/self/exe"))
""")
    suite = write("s.json", stdio_suite([("1234567", "5 3 7 7 False True True")], writable=True))
    solution = only(judge(suite, "class", "--students", before=host))
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_no_case_sees_that_another_has_read_a_file(jobs, host):
    write("class/kim/data.txt", "1")
    write("class/kim/main.py", """import os, time
if input() == "read":
    time.sleep(0.02)
    open("data.txt").read()
for info in os.stat("data.txt"), os.fstat(os.open("data.txt", os.O_RDONLY)), os.stat(os.__file__):
    print(info.st_atime_ns - info.st_mtime_ns)
""")
    suite = write("s.json", stdio_suite([("read", "0 0 0"), ("look", "0 0 0"), ("look again", "0 0 0")]))
    assert case_verdicts(only(judge(suite, "class", "--students", jobs, before=host))) == ["AC"] * 3


def test_a_case_cannot_cut_the_next_off_from_its_files(host):
    program = write("a.py", "import contextlib, os, socket\nprint(len(open(os.__file__).read(1)))\n"
                            "with contextlib.suppress(OSError): socket.socket(fileno=255).shutdown(2)")
    suite = write("s.json", stdio_suite([("", "1")] * 3))
    assert case_verdicts(only(judge(suite, program, "-j1", before=host))) == ["AC"] * 3
