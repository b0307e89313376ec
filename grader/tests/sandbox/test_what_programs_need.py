"""What ordinary programs use, and the sandbox must therefore allow without opening a way out."""

import importlib.util
import sys

import pytest
from harness import judge, only, require_toolchain, stdio_suite, why, write


def run_one(name, source, expected, *words, before=(), **settings):
    suite = write("s.json", stdio_suite([("", expected)], **settings))
    return only(judge(suite, write(name, source), "--time-limit=20000", *words, before=before))


def assert_accepted(*arguments, **options):
    solution = run_one(*arguments, **options)
    assert solution["verdict"] == "AC", (why(solution), solution["cases"])


def test_asyncio_runs(host):
    assert_accepted("s.py", """import asyncio
async def main():
    print(*await asyncio.gather(asyncio.sleep(0.01, 1), asyncio.get_running_loop().run_in_executor(None, int, "2")))
asyncio.run(main())""", "1 2", before=host)


@pytest.mark.parametrize("isolation", ["a fork server", "a process of its own"])
def test_a_socket_pair_carries_no_descriptor_and_reaches_no_address(isolation, host):
    source = """import array, os, socket
def works(attempt):
    try:
        attempt()
        return True
    except OSError:
        return False
one, other = socket.socketpair()
passed = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", [0]))]
print(works(lambda: one.send(b"x")), works(lambda: one.sendmsg([b"x"], passed)),
      works(lambda: socket.socket(fileno=os.dup2(one.fileno(), 254)).sendmsg([b"x"], passed)),
      works(lambda: socket.socketpair(type=socket.SOCK_DGRAM)))"""
    settings = {} if isolation == "a fork server" else {"run": [sys.executable, "s.py"]}
    assert_accepted("s.py", source, "True False False False", before=host, **settings)


TIMER = r"""#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
void ring(int signal) { write(1, "rang", 4); _exit(0); }
int main(void) {
    signal(SIGUSR1, ring);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = %s};
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &event, &timer)) return puts("refused") < 0;
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000}, 0);
    sleep(5);
}"""


@pytest.mark.parametrize("signal, expected", [("SIGUSR1", "rang"), ("SIGKILL", "refused"), ("SIGTERM", "refused")])
def test_a_timer_works_but_cannot_imitate_a_kill_from_outside(signal, expected, host):
    assert_accepted("s.c", TIMER % signal, expected, before=host)


def test_a_timers_signal_fails_no_stat_and_still_interrupts_a_read(host):
    assert_accepted("s.py", """import os, signal
signal.signal(signal.SIGALRM, lambda *_: None)
signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
print(sum(not os.path.exists(os.__file__) for _ in range(5000)))
signal.setitimer(signal.ITIMER_REAL, 0)
signal.signal(signal.SIGALRM, lambda *_: exit(print("interrupted")))
signal.setitimer(signal.ITIMER_REAL, 0.01)
os.read(os.pipe()[0], 1)""", "0 interrupted", before=host)


def test_a_pool_of_processes_is_told_that_the_sandbox_refuses_it():
    solution = run_one("s.py", "import multiprocessing\nmultiprocessing.Pool(2)", "")
    assert solution["verdict"] == "RE" and "another process" in why(solution)


def test_ruby_starts_without_a_warning():
    require_toolchain("ruby")
    suite = write("s.json", {"io": "stdio", "cases": [{"expected": "", "expected_stderr": "usage"}]})
    assert only(judge(suite, write("s.rb", "warn 'usage'")))["verdict"] == "AC"


def test_a_build_cannot_have_itself_killed_by_a_limit():
    write("class/kim/main.c", "")
    write("class/kim/build.sh", "ulimit -t 1; ulimit -t >&2; exit 1")
    suite = write("s.json", stdio_suite([("", "")], build=["bash", "build.sh"], run=["./app"]))
    solution = only(judge(suite, "class", "--students"))
    assert solution["verdict"] == "CE" and int(why(solution).split()[-1]) > 1


def test_a_library_directly_in_usr_lib_can_be_loaded(system_python, host):
    if not importlib.util.find_spec("_tkinter"):
        pytest.skip("python3-tk, whose BLT library lies there, is not installed")
    assert_accepted("s.py", "import tkinter\nprint('ok')", "ok", before=host)


def test_a_distributions_package_finds_its_data(system_python):
    if not importlib.util.find_spec("matplotlib"):
        pytest.skip("python3-matplotlib is not installed")
    assert_accepted("s.py", """import matplotlib.pyplot as plot, mimetypes
plot.plot([1, 2])
plot.title("a")
plot.savefig("a.png")
print(mimetypes.guess_type("a.png")[0])""", "image/png", writable=True)
