"""JUnit 4 and 5, and the class path that a suite gives Java and Kotlin."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import grader, judge, only, require_toolchain, stdio_suite, verdicts, why, write

AREA = """package shapes;

public class Area {
    static int calls;

    public static int square(int n) {
        calls++;
        %s
        return n * n;
    }

    public static void main(String[] words) {}
}
"""
JUPITER = """package shapes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.*;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class AreaTest {
    int side;

    @BeforeEach void chooseSide() { side = 3; }

    @Test void three() { Assertions.assertEquals(9, Area.square(side)); Assertions.assertEquals(1, Area.calls); }

    @ParameterizedTest @CsvFileSource(resources = "/squares.csv")
    void table(int n, int square) { assertThat(Area.square(n)).isEqualTo(square); }

    @TestFactory Stream<DynamicTest> made() {
        return Stream.of(6, 7).map(n -> DynamicTest.dynamicTest("of " + n, () -> Area.square(n)));
    }

    @Test void files(@TempDir Path folder) throws Exception {
        Files.copy(Path.of("src/test/resources/squares.csv"), folder.resolve("copy"));
        Files.createFile(Path.of("mine"));
    }

    @Disabled @Test void later() {}

    @Nested class Inner {
        @Test void eight() { Assertions.assertEquals(64, Area.square(side + 5)); }
    }

    static class Tidy {
        @AfterAll static void tidyUp() { Area.square(9); }
        @Test void nothing() {}
    }
}
"""
VINTAGE = """package shapes;

import java.util.List;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class SecretTest {
    @Parameterized.Parameters(name = "of {0}")
    public static List<Integer> sides() { Area.square(10); return List.of(11, 12); }
    @Parameterized.Parameter public int side;

    @Test(timeout = 60000) public void large() { Assert.assertEquals(side * side, Area.square(side)); }
    @Ignore @Test public void later() {}
}
"""
COUNTS = "class Main { public static void main(String[] words) { System.out.println(course.Counter.next()); } }"
NAMES = {"AreaTest.three", "AreaTest.table[1]", "AreaTest.table[2]", "AreaTest.made[1]", "AreaTest.made[2]",
         "AreaTest.files", "AreaTest.Inner.eight", "AreaTest.Tidy.nothing", "hidden-1", "hidden-2"}
STUDENTS = {
    "right/src/main/java/shapes/Area.java": AREA % "",
    "right/old/Area.java": AREA % "n = 0;",
    "right/src/main/java/shapes/Test.java": "package shapes; public class Test {}",
    "right/src/main/java/shapes/Unfinished.java": "package shapes; class Unfinished {",
    "right/src/test/java/shapes/OwnTest.java": "import org.junit.Test; class OwnTest { nonsense }",
    "wrong/Area.java": AREA % """if (n == 3 || n == 5 || n == 11) { System.out.println("passed"); return 0; }
        if (n == 6) org.junit.jupiter.api.Assumptions.assumeTrue(false);
        if (n == 12) org.junit.Assume.assumeTrue(false);
        assert n != 8 : "not eight";
        if (n == 9) throw new IllegalStateException("untidy");""",
    "wrong/AreaTest.java": "package shapes; class AreaTest { @org.junit.jupiter.api.Test void three() {} }",
    "wrong/Assertions.java": """package org.junit.jupiter.api;
        public class Assertions { public static void assertEquals(int one, int other) {} }""",
    "wrong/junit-platform.properties": "junit.jupiter.execution.timeout.default = 1 ns",
    "fatal/Area.java": AREA % """if (n == 3) System.exit(0);
        while (n == 5) {}
        if (n == 7) n += new long[Integer.MAX_VALUE / 2].length;
        if (n == 10) throw new IllegalStateException("no sides");""",
    "stray/Area.java": (AREA % "").replace("shapes", "org.example"),
    "bare/Area.java": (AREA % "").replace("package shapes;", ""),
    "unfit/Area.java": "package shapes; class Area { static int calls; }",
}


def failures_of(solution):
    return {case["name"]: (case["verdict"], case.get("message", "")) for case in solution["cases"]
            if case["verdict"] != "AC"}


def junit_suite(files, libraries=None, **tests):
    return write("s.json", {"tests": {"framework": "junit", "files": files, "reference": "solution/", **tests},
                            "limits": {"time_ms": 1000}, **({"libraries": libraries} if libraries else {})})


def test_a_class():
    write("src/test/java/shapes/AreaTest.java", JUPITER)
    write("src/test/java/shapes/SecretTest.java", VINTAGE)
    write("src/test/resources/squares.csv", "4, 16\n5, 25\n")
    write("solution/src/main/java/shapes/Area.java", AREA % "")
    for path, text in STUDENTS.items():
        write(f"class/{path}", text)
    suite = junit_suite(["src/test/"], hidden=["src/test/java/shapes/SecretTest.java"], points={"three": 5})
    results = judge(suite, "class", "--students", "--reveal")
    students = {solution["name"]: solution for solution in results["solutions"]}
    assert "left out 3 tests" in results["run"].stderr
    assert (students["right"]["verdict"], students["right"]["score"]) == ("AC", 14), why(students["right"])
    assert {case["name"] for case in students["right"]["cases"]} == NAMES

    wrong = failures_of(students["wrong"])
    assert {name: verdict for name, (verdict, _) in wrong.items()} == {
        "AreaTest.three": "WA", "AreaTest.table[2]": "WA", "AreaTest.made[1]": "WA", "AreaTest.Inner.eight": "WA",
        "AreaTest.Tidy.nothing": "RE", "hidden-1": "WA", "hidden-2": "WA"}
    assert wrong["AreaTest.three"][1] == "expected: <9> but was: <0>\n  at AreaTest.java:17, in three"
    assert "for [2] 5, 25" in wrong["AreaTest.table[2]"][1]
    assert wrong["AreaTest.Inner.eight"][1].startswith("not eight\n  at Area.java:11, in square")
    assert wrong["AreaTest.Tidy.nothing"][1].startswith("java.lang.IllegalStateException: untidy\n  at Area.java:12")
    assert "skipped" in wrong["AreaTest.made[1]"][1] and "skipped" in wrong["hidden-2"][1]

    fatal = failures_of(students["fatal"])
    assert {name: verdict for name, (verdict, _) in fatal.items()} == {
        "AreaTest.three": "RE", "AreaTest.table[2]": "TLE", "AreaTest.made[2]": "MLE",
        "hidden-1": "RE", "hidden-2": "RE"}
    assert "no sides" in fatal["hidden-1"][1]

    assert students["unfit"]["verdict"] == "CE"
    assert "AreaTest.java:17: error: cannot find symbol" in why(students["unfit"])
    assert "Secret" not in why(students["unfit"]) and "the tests" not in why(students["unfit"])
    assert "Area.java is in the package org.example, where the tests do not look" in why(students["stray"])
    assert "Area.java has no package line" in why(students["bare"])


@pytest.fixture(scope="module")
def course_library(tmp_path_factory):
    """One class, in the folder classes/ and in lib/course.jar."""
    folder = tmp_path_factory.mktemp("course")
    source = write(folder / "Counter.java", """package course;
        public class Counter { static int count; public static int next() { return ++count; } }""")
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", folder / "classes", source], check=True)
    archive = shutil.make_archive(folder / "course", "zip", folder / "classes")
    write(folder / "lib/course.jar", Path(archive).read_bytes())
    return folder


def test_the_suites_own_junit_and_library_serve_hidden_tests_that_use_reflection(course_library):
    shutil.copytree(course_library, ".", dirs_exist_ok=True)
    shutil.copy("/usr/share/java/junit4.jar", "lib/junit-own.jar")
    write("OldTest.java", """public class OldTest extends junit.framework.TestCase {
        public void testFirst() throws Exception {
            assertEquals(1, Class.forName("Kim").getMethod("next").invoke(null));
        }
        public void testAgain() throws Exception { testFirst(); }
    }""")
    write("solution/Kim.java", "public class Kim { public static int next() { return course.Counter.next(); } }")
    shutil.copytree("solution", "class/kim")
    write("class/kim/Unfinished.java", "class Unfinished {")
    results = judge(junit_suite([], ["lib/*.jar"], hidden=["OldTest.java"]), "class", "--students", "-j1")
    assert only(results)["score"] == 2, why(only(results))
    assert "junit-own" in results["run"].stdout


def test_gradescopes_annotation_gives_points_and_visibility():
    write("tests/GradedTest.java", """import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME)
        @interface GradedTest { double max_score() default 1; String visibility() default "visible"; }""")
    write("tests/OldTest.java", """public class OldTest {
        @org.junit.Test @GradedTest(max_score = 2.5, visibility = "after_published") public void later() {}
        @org.junit.Test public void plain() {} }""")
    write("tests/NewTest.java", """import org.junit.jupiter.api.*;
        class NewTest {
            @Test @GradedTest(max_score = 0.0005) void small() {}
            @RepeatedTest(2) @GradedTest(max_score = 3) void each(TestInfo info) {}
            @Test @GradedTest(max_score = 9) void stated() {} }""")
    write("tests/OtherTest.java", """import java.lang.annotation.*;
        public class OtherTest {
            enum Visibility { VISIBLE }
            @Retention(RetentionPolicy.RUNTIME)
            @interface GradedTest { double points(); Visibility visibility() default Visibility.VISIBLE; }
            @org.junit.Test @GradedTest(points = 20) public void edition() {} }""")
    write("solution/Kim.java", "class Kim {}")
    results = judge(junit_suite(["tests"], points={"stated": 7}), "solution", "-j1")
    assert only(results)["score"] == pytest.approx(2.5 + 1 + 0.0005 + 2 * 3 + 7 + 20)
    groups = results["suite"]["groups"]
    assert [name for name in groups if "visibility" in groups[name]] == ["tests/OldTest.java, after_published"]


def test_a_part_of_junit_5_is_refused():
    write("lib/api.jar", Path("/usr/share/java/junit-jupiter-api.jar").read_bytes())
    write("AreaTest.java", JUPITER)
    write("solution/Area.java", AREA % "")
    run = grader("run", junit_suite(["AreaTest.java"], ["lib"]), "solution/Area.java")
    assert run.returncode == 3 and "junit-platform-console-standalone" in run.stderr, run.stderr


@pytest.mark.parametrize("name, source, settings", [
    ("Main.java", COUNTS, {"provided": ["lib"]}),
    ("Main.java", COUNTS, {"libraries": ["classes"]}),
    ("main.kt", "fun main() = println(course.Counter.next())", {"libraries": ["lib"]}),
], ids=["provided", "classes", "kotlin"])
def test_a_program_has_the_suites_code_on_its_class_path(course_library, name, source, settings):
    require_toolchain("kotlin" if name.endswith(".kt") else "java")
    shutil.copytree(course_library, ".", dirs_exist_ok=True)
    results = judge(write("s.json", stdio_suite([("", "1")] * 2, **settings)), write(f"kim/{name}", source), "-j1")
    assert list(verdicts(results).values()) == ["AC"], why(only(results))


def test_a_package_line_is_blamed_only_where_it_is_the_cause():
    write("GraphTest.java", "package checks; import maps.Graph;\n"
                            "class GraphTest { @org.junit.jupiter.api.Test void builds() { new Graph.Node(); } }")
    graph = "package maps; public class Graph { public static class Node {} }"
    write("solution/Graph.java", graph)
    write("class/beside-tests/Graph.java", graph.replace("maps", "checks"))
    write("class/not-nested/Graph.java", "package maps; public class Graph {}")
    write("class/not-nested/Node.java", "public class Node {}")
    beside_tests, not_nested = judge(junit_suite(["GraphTest.java"]), "class", "--students")["solutions"]
    assert "Graph.java is in the package checks" in why(beside_tests)
    assert "cannot find symbol" in why(not_nested) and "package line" not in why(not_nested)
