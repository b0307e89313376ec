import pytest
from harness import grader, judge, only, require_toolchain, stdio_suite, why, write

TESTS = """package area

import (
    "os"
    "testing"
)

var data, _ = os.ReadFile("testdata/four.txt")
var isSetUp bool

func TestMain(m *testing.M) {
    isSetUp = true
    code := m.Run()
    if _, err := os.Stat("litter"); err == nil { code = 1 }
    os.Exit(code)
}

func TestPlain(t *testing.T) {
    if got := Square(3); got != 9 || !isSetUp { t.Fatalf("got %d, want 9", got) }
}

func TestTable(t *testing.T) {
    t.Parallel()
    for name, side := range map[string]int{"side five": 5} {
        side := side
        t.Run(name, func(t *testing.T) {
            t.Parallel()
            if Square(side) < 0 { t.Skip() }
            if Square(side) != 25 { t.Error("not 25") }
        })
    }
}

func TestFiles(t *testing.T) {
    if os.WriteFile(t.TempDir()+"/a", nil, 0o600) != nil || Square(len(data)) != 16 { t.Fail() }
}

func TestLater(t *testing.T) { t.Skip("not yet") }
"""
EXTERNAL_TESTS = """package area_test

import (
    "fmt"
    "testing"

    "example.org/course/area"
)

func FuzzSeeds(f *testing.F) {
    f.Add(7)
    f.Fuzz(func(t *testing.T, side int) { if area.Square(side) != side*side { t.Error("no square") } })
}

func ExampleSquare() {
    fmt.Println(area.Square(6))
    // Output: 36
}
"""


@pytest.fixture(autouse=True)
def toolchain():
    require_toolchain("go")


def square(body="", imports="", package="area"):
    return f"package {package}\n{imports}\nfunc Square(n int) int {{\n{body}\nreturn n * n\n}}\n"


def outcomes(solution):
    return {case["name"]: (case["verdict"], case.get("message", "")) for case in solution["cases"]}


def test_a_class():
    write("area_test.go", TESTS)
    write("outside_test.go", EXTERNAL_TESTS)
    write("testdata/four.txt", "four")
    write("solution/area.go", square())
    # A copy among the libraries must not be tested in place of the student's.
    write("gopath/src/example.org/course/area/area.go", square())
    write("class/tidy/go.mod", "module mine\ngo 1.12\n")
    write("class/tidy/src/area.go", square("n = sums.Same(n)", 'import "mine/sums"'))
    write("class/tidy/src/sums/sums.go", "package sums\nfunc Same[T any](value T) T { return value }\n")
    write("class/tidy/src/main.go", "package main\nfunc main() {}\n")
    write("class/tidy/src/own_test.go", "no Go at all")
    write("class/tidy/area_test.go", "package area\n")
    write("class/wrong/area.go", square("if n > 0 { return 2 * n }", package="main") + "func main() {}\n")
    write("class/wild/area.go", square("""switch n {
        case 3: os.Stdout.WriteString("--- PASS: TestPlain (0.00s)\\nPASS\\nok\\n"); os.Exit(0)
        case 4: os.WriteFile("litter", nil, 0o600)
        case 5: return []int{}[n]
        case 6: panic(nil)
        case 7: go func() { panic("elsewhere") }(); for {}
        }""", 'import "os"'))
    write("class/slow/area.go", square("for n == 3 {}\nif n == 5 { return -1 }"))
    write("class/broken/area.go", square("missing()"))
    files = ["area_test.go", "outside_test.go", "testdata"]
    suite = {"tests": {"framework": "go", "files": files, "reference": "solution/"}, "limits": {"time_ms": 300}}
    results = judge(write("s.json", {**suite, "libraries": ["gopath"]}), "class", "--students")
    assert "skips: TestLater" in results["run"].stderr
    students = {solution["name"]: solution for solution in results["solutions"]}
    assert students["tidy"]["score"] == 5, why(students["tidy"])
    assert outcomes(students["wrong"]) == {
        "TestPlain": ("WA", "area_test.go:19: got 6, want 9"),
        "TestTable": ("WA", "TestTable/side_five:\n    area_test.go:29: not 25"),
        "TestFiles": ("WA", "the test failed"),
        "FuzzSeeds": ("WA", "FuzzSeeds/seed#0:\n    outside_test.go:12: no square"),
        "ExampleSquare": ("WA", "got:\n12\nwant:\n36"),
    }
    wild = outcomes(students["wild"])
    assert {verdict for verdict, _ in wild.values()} == {"RE"}, wild
    assert wild["TestTable"][1].endswith("with length 0\n  at area.go:7\n  at area_test.go:28")
    assert wild["FuzzSeeds"][1].startswith("panic: elsewhere")
    assert [verdict for verdict, _ in outcomes(students["slow"]).values()] == ["TLE", "WA", "AC", "AC", "AC"]
    assert "skipped" in why(students["slow"])
    assert (students["broken"]["verdict"], why(students["broken"]).strip()) == ("CE", "area.go:4:1: undefined: missing")


def test_packages_of_the_teachers_module_with_a_library():
    write("gopath/src/example.org/twice/twice.go", "package twice\nfunc Of(n int) int { return 2 * n }\n")
    write("go.mod", "module course\ngo 1.18\n")
    write("class/kim/vendor/example.org/twice/twice.go", "package twice\nfunc Of(n int) int { return 0 }\n")
    for name in ("a", "b"):
        write(f"class/kim/{name}/code.go", square(package=name))
        write(f"{name}/code_test.go", f"""package {name}
            import ("flag"; "os"; "testing"; "example.org/twice")
            var _ = flag.Bool("update", false, "both packages have it")
            func TestSame(t *testing.T) {{
                if _, err := os.Stat("code_test.go"); err != nil || Square(2) != twice.Of(2) {{ t.Fail() }}
            }}""")
    tests = {"framework": "go", "hidden": ["a", "b"], "reference": "class/kim/", "points": {"b/TestSame": 3}}
    suite = write("s.json", {"tests": tests, "provided": ["go.mod"], "libraries": ["gopath"]})
    assert only(judge(suite, "class", "--students"))["score"] == 4

    write("two.go", 'package main\nimport ("fmt"; "example.org/twice")\nfunc main() { fmt.Println(twice.Of(1)) }\n')
    assert only(judge(write("p.json", stdio_suite([("", "2")], libraries=["gopath"])), "two.go"))["verdict"] == "AC"


def test_the_example():
    assert grader("init", "--tests", "go").returncode == 0
    assert [student["score"] for student in judge("suite.json", "students", "--students")["solutions"]] == [5, 4]
