"""Functions in C#, under .NET and under Mono."""

import os
import shutil

import pytest
from harness import case_verdicts, function_suite, judge, only, require_toolchain, why, write


@pytest.fixture(params=["first", "mono"], autouse=True)
def runtime(request, tmp_path, monkeypatch):
    require_toolchain("csharp")
    if request.param == "mono":
        if not shutil.which("mono") or not shutil.which("dotnet"):
            pytest.skip("Mono is absent, or is the first already")
        (tmp_path / "bin").mkdir()
        os.symlink(shutil.which("mono"), "bin/mono")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))


def test_every_type_arrives_in_each_usual_form():
    parameters = {"n": "int", "big": "long", "real": "double", "flag": "bool", "text": "string", "grid": "int[][]",
                  "rows": "long[][]", "lists": "string[][]", "letters": "string[][]", "cube": "bool[][][]"}
    source = write("a.cs", """public class Solution {
        static int calls;
        public IList<IList<string>> MaxRow(long n, long big, double real, bool flag, string text, int[,] grid,
                long[][] rows, IList<IList<string>> lists, char[][] letters, List<bool[,]> cube, int unused = 7) {
            Console.WriteLine("noise");
            lists.Add(new[] { n + " " + big + " " + real * 2 + " " + flag + " " + text + " " + calls++ });
            lists.Add(new List<string> { grid.GetLength(0) + "x" + grid.GetLength(1) + " " + grid.Cast<int>().Sum() });
            lists.Add(rows.Select(row => row.Sum().ToString()).Concat(letters.Select(row => new string(row))).ToList());
            lists.Add(cube.Select(plane => plane[0, 1].ToString()).ToList());
            return lists;
        } }
        public class Other { public static int MaxRow() { return 0; } static void Main() { throw null; } }""")
    cases = [
        (1, 2**63 - 1, 1.5, True, "한😀", [[1, 2, 3], [4, 5, 6]], [[1], [], [2, 3]], [["a"], []], [["x", "y"]],
         [[[False, True]]], [["a"], [], [f"1 {2**63 - 1} 3 True 한😀 0"], ["2x3 21"], ["1", "0", "5", "xy"], ["True"]]),
        (-1, 0, 0, False, "", [], [], [], [], [], [["-1 0 0 False  0"], ["0x0 0"], [], []]),
    ]
    suite = function_suite(parameters, "string[][]", cases, name="maxRow", implicit_imports=True)
    solution = only(judge(write("s.json", suite), source))
    assert solution["verdict"] == "AC", why(solution)


def test_failures_are_told_apart_and_name_the_users_line():
    source = write("mine.cs", """public class Solution {
        int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }
        public int[,] solution(int[,] grid) {
            if (grid[0, 0] == 1) throw new System.Exception("boom");
            if (grid[0, 0] == 2) return new int[40000, 40000];
            if (grid[0, 0] == 3) return null;
            return new int[,] { { Deep(100000), grid[0, 0] } };
        } }""")
    cases = [([[n]], [[100000, n]]) for n in range(4)] + [([[0], []], [])]
    solution = only(judge(write("s.json", function_suite({"grid": "int[][]"}, "int[][]", cases)), source))
    assert case_verdicts(solution) == ["AC", "RE", "MLE", "WA", "RE"], why(solution)
    assert "boom\n  at mine.cs:4" in why(solution) and "rows differ" in why(solution) and "grader" not in why(solution)


def test_a_narrower_parameter_and_a_missing_import_are_compile_errors():
    write("class/narrow.cs", "class Solution { public int solution(int n) { return n; } }")
    write("class/unimported.cs", "class Solution {\n public long solution(long n) { return Math.Abs(n); } }")
    narrow, unimported = judge(write("s.json", function_suite({"n": "long"}, "long", [(1, 1)])), "class")["solutions"]
    assert (narrow["verdict"], unimported["verdict"]) == ("CE", "CE")
    assert "wanted: long solution(long n)" in narrow["message"] and "unimported.cs(2" in unimported["message"]


def test_implicit_imports_reach_a_file_that_starts_with_directives_and_comments():
    source = write("a.cs", """/* A header. */
        #define FAST
        #region Mine
        // class Solution
        public class Solution { public int solution(int n) { return new List<int> { n }.Sum(); } }
        #endregion""")
    suite = function_suite({"n": "int"}, "int", [(1, 1)], implicit_imports=True)
    solution = only(judge(write("s.json", suite), source))
    assert solution["verdict"] == "AC", why(solution)


def test_a_project_may_ask_for_nullable_and_its_own_error_comes_first():
    for name, body in ("good", "return Step.One * n;"), ("bad", "return m;"):
        write(f"class/{name}/a.csproj", """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
            <Nullable>enable</Nullable><DefineConstants>MINE</DefineConstants></PropertyGroup></Project>""")
        write(f"class/{name}/main.cs", f"class Solution {{ public int solution(int n) {{ {body} }} }}")
        write(f"class/{name}/Step.cs", "#if MINE\nclass Step { public const int One = 1; }\n#endif")
    suite = write("s.json", function_suite({"n": "int"}, "int", [(1, 1)]))
    bad, good = judge(suite, "class", "--students")["solutions"]
    assert good["verdict"] == "AC", why(good)
    assert "CS0103" in bad["message"].splitlines()[0], why(bad)
