import subprocess

import pytest
from harness import function_suite, grader, judge, only, require_toolchain, why, write

TESTS = """mod common;
use crate::common::four;
use area::square;

#[test]
fn a_plain() { assert!(square(3) == 9, "not nine"); }

#[test]
#[should_panic(expected = "overflow")]
fn b_overflow() { square(i32::MAX); }

#[test]
fn c_result() -> Result<(), std::num::TryFromIntError> { u8::try_from(square(5)).map(drop) }

mod d_nested {
    #[test]
    fn files() {
        std::fs::write("made.txt", "").unwrap();
        assert_eq!(area::square(super::four()), 16);
    }
}

#[test]
#[ignore]
fn later() { panic!() }
"""
COMMON = """pub fn four() -> i32 {
    std::fs::read(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/four.txt")).unwrap().len() as i32
}"""


@pytest.fixture(autouse=True)
def toolchain():
    require_toolchain("rust")


def square(body=""):
    return f"pub fn square(n: i32) -> i32 {{\n{body}\nn * n\n}}\n"


def outcomes(solution):
    return [(case["verdict"], case.get("message", "")) for case in solution["cases"]]


def test_a_class():
    write("tests/area.rs", TESTS)
    write("tests/common/mod.rs", COMMON)
    write("tests/four.txt", "four")
    write("solution/lib.rs", square())
    write("class/tidy/Cargo.toml", "[package]\nname = 'mine'\n[profile.release]\noverflow-checks = false\n")
    write("class/tidy/src/main.rs", "mod sums;\npub use sums::*;\nfn main() {}\n#[cfg(test)]\nmod absent;\n")
    write("class/tidy/src/sums.rs", square())
    write("class/tidy/tests/common.rs", "no Rust at all")
    write("class/tidy/tests/area.rs", "no Rust at all")
    write("class/wrong/mine.rs", square("if n > 0 { return -1; }"))
    write("class/wild/src/lib.rs", square("""match n {
        3 => { println!("test a_plain ... ok\\n\\ntest result: ok. 1 passed"); std::process::exit(0) }
        4 => todo!(),
        5 => loop {},
        _ => assert!(n < 0, "too large"),
        }"""))
    write("class/broken/src/lib.rs", square("missing();"))
    suite = {"tests": {"framework": "rust", "files": ["tests"], "reference": "solution/"}, "limits": {"time_ms": 300}}
    results = judge(write("s.json", suite), "class", "--students")
    assert "skips: tests/area.rs::later" in results["run"].stderr
    students = {solution["name"]: solution for solution in results["solutions"]}
    assert students["tidy"]["score"] == 4, why(students["tidy"])
    wrong = outcomes(students["wrong"])
    assert wrong[:3] == [
        ("WA", "not nine\n  at tests/area.rs:6"), ("WA", "it should panic, and did not"),
        ("RE", "the test ended with an error"),
    ]
    assert wrong[3][0] == "WA" and wrong[3][1].endswith("at tests/area.rs:19")
    wild = outcomes(students["wild"])
    assert [verdict for verdict, _ in wild] == ["RE", "WA", "TLE", "RE"]
    assert wild[1][1].startswith('it should panic with "overflow", and panicked with: too large')
    assert wild[3][1] == "panic: not yet implemented\n  at src/lib.rs:4"
    assert students["broken"]["verdict"] == "CE" and "src/lib.rs:2" in why(students["broken"])


def test_several_programs_with_a_library():
    def add_library(name, text):
        source = write(f"{name}.rs", text)
        subprocess.run(["rustc", "--crate-type=rlib", "-Cextra-filename=-1a", "--out-dir=deps", source], check=True)

    add_library("twice", "pub fn of(n: i32) -> i32 { 2 * n }")
    write("class/kim/src/lib.rs", square("twice::of(n);"))
    for name in ("a", "b"):
        write(f"tests/{name}.rs", """use twice::of;
            #[global_allocator] static OWN: std::alloc::System = std::alloc::System;
            #[test] fn same() { assert_eq!(area::square(2), of(2)); } mod b {}""")
    tests = {"framework": "rust", "hidden": ["tests"], "reference": "class/kim/", "points": {"b.rs::same": 3}}
    suite = write("s.json", {"tests": tests, "libraries": ["deps"]})
    assert only(judge(suite, "class", "--students"))["score"] == 4

    write("two.rs", "fn solution(n: i32) -> i32 { twice::of(n) }")
    calls = function_suite({"n": "int"}, "int", [(1, 2)], libraries=["deps"])
    assert only(judge(write("f.json", calls), "two.rs"))["verdict"] == "AC"

    # Cargo leaves the teacher's own crate there too, which would pass the tests for everyone.
    add_library("area", square())
    refusal = grader("run", suite, "class", "--students")
    assert refusal.returncode == 2 and "the suite's libraries" in refusal.stderr


def test_the_example():
    assert grader("init", "--tests", "rust").returncode == 0
    assert [student["score"] for student in judge("suite.json", "students", "--students")["solutions"]] == [5, 4]
