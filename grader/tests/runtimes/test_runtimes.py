"""What a language's runtime does in the sandbox: memory, time zones and cultures."""

import shutil

import pytest
from harness import case_verdicts, function_suite, judge, only, require_toolchain, stdio_suite, why, write

needs_dotnet = pytest.mark.skipif(not shutil.which("dotnet"), reason="it is about .NET")


def run(language, name, source, cases, *words):
    require_toolchain(language)
    return only(judge(write("s.json", stdio_suite(cases)), write(name, source), "--language", language, *words))


# Each fails as its runtime does for lack of memory: in earnest for a size, and in words only for 0.
EXHAUSTERS = {
    "go": ("a.go", """package main
        import ("fmt"; "os")
        func main() {
            var n int
            fmt.Scan(&n)
            if n == 0 { fmt.Fprintln(os.Stderr, "fatal error: runtime: out of memory"); os.Exit(2) }
            fmt.Println(len(make([]int64, n)))
        }"""),
    "rust": ("a.rs", """fn main() {
            let n: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            if n == 0 { eprintln!("memory allocation of 8 bytes failed"); std::process::abort() }
            println!("{:p}", vec![0u64; n].as_ptr());
        }"""),
    "csharp": ("a.cs", """using System;
        class P { static void Main() {
            if (Console.ReadLine() == "0") throw new OutOfMemoryException("my stack is full");
            var rows = new long[1000][];
            for (int row = 0; row < rows.Length; row++) rows[row] = new long[200000000];
        } }"""),
    "ruby": ("a.rb", 'n = gets.to_i\nraise NoMemoryError, "failed to allocate memory" if n == 0\n'
                     'puts ("x" * 8 * n).size'),
    "pascal": ("a.pas", """var a: array of Int64; n: Int64;
        begin ReadLn(n); if n = 0 then RunError(203); SetLength(a, n); WriteLn(a[1]) end."""),
    "haskell": ("a.hs", """import Data.Array.ST
import Data.Array.Unboxed
import System.Exit
import System.IO
main = readLn >>= \\n -> if n == 0 then hPutStrLn stderr "a: out of memory" >> exitWith (ExitFailure 251)
    else print (runSTUArray (newArray (0, n :: Int) (1 :: Int)) ! 5)"""),
}


@pytest.mark.parametrize("language", EXHAUSTERS)
def test_only_memory_that_was_in_fact_refused_is_mle(language):
    sizes = [0, 6 * 10**9, 10**11, 10**13]
    solution = run(language, *EXHAUSTERS[language], [(f"{size}\n", "") for size in sizes])
    # A host with that much memory grants the first, and the program may not touch it.
    first, granted, *rest = case_verdicts(solution)
    assert (first, rest) == ("RE", ["MLE", "MLE"]) and granted in ("MLE", "WA"), why(solution)


def test_a_csharp_function_that_throws_out_of_memory_itself_is_re():
    require_toolchain("csharp")
    source = write("a.cs", "class Solution { int solution(int n) { throw new System.OutOfMemoryException(); } }")
    solution = only(judge(write("s.json", function_suite({"n": "int"}, "int", [(1, 1)])), source))
    assert solution["verdict"] == "RE" and "OutOfMemoryException" in why(solution)


# Each keeps so many MiB alive, and replaces them several times over.
CHURNERS = {
    "go": ("a.go", """package main
        import "fmt"
        type node struct { next *node; rest [7]int }
        func main() {
            var megabytes int
            fmt.Scan(&megabytes)
            lists := make([]*node, megabytes*16)
            for turn := 0; turn < 4*len(lists); turn++ {
                var list *node
                for count := 0; count < 1024; count++ { list = &node{next: list} }
                lists[turn%len(lists)] = list
            }
        }"""),
    "csharp": ("a.cs", """class P { static void Main() {
            var blocks = new byte[int.Parse(System.Console.ReadLine()) * 256][];
            for (int turn = 0; turn < 4 * blocks.Length; turn++) (blocks[turn % blocks.Length] = new byte[4064])[0] = 1;
        } }"""),
}


@pytest.mark.parametrize("language", ["go", pytest.param("csharp", marks=needs_dotnet)])
def test_garbage_does_not_count_towards_the_limit(language):
    solution = run(language, *CHURNERS[language], [("62\n", ""), ("90\n", "")],
                   "--memory-limit=64", "--time-limit=20000")
    assert case_verdicts(solution) == ["AC", "MLE"], why(solution)


HOURS_IN_TOKYO = {
    "go": ("a.go", """package main
        import ("fmt"; "time")
        func main() { zone, _ := time.LoadLocation("Asia/Tokyo"); fmt.Println(time.Unix(0, 0).In(zone).Hour()) }"""),
    "ruby": ("a.rb", 'ENV["TZ"] = "Asia/Tokyo"\nputs Time.at(0).hour'),
    "csharp": ("a.cs", """class P { static void Main() {
        System.Console.WriteLine(System.TimeZoneInfo.FindSystemTimeZoneById("Asia/Tokyo").BaseUtcOffset.Hours); } }"""),
    "c": ("a.c", """#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int main(void) { time_t t = 0; setenv("TZ", "Asia/Tokyo", 1); printf("%d", localtime(&t)->tm_hour); }"""),
    "java": ("A.java", """public class A { public static void main(String[] words) {
        System.out.println(java.time.Instant.EPOCH.atZone(java.time.ZoneId.of("Asia/Tokyo")).getHour()); } }"""),
    "javascript": ("a.js", 'process.env.TZ = "Asia/Tokyo";\nconsole.log(new Date(0).getHours());'),
    "python": ("a.py", "import datetime, zoneinfo\n"
                       'print(datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo("Asia/Tokyo")).hour)'),
    "pascal": ("a.pas", """uses Unix, UnixUtil;
        begin ReadTimezoneFile('/usr/share/zoneinfo/Asia/Tokyo'); GetLocalTimezone(0);
            WriteLn(TZSeconds div 3600) end."""),
    "rust": ("a.rs", """fn main() {
        let zone = std::fs::read("/usr/share/zoneinfo/Asia/Tokyo").unwrap();
        println!("{}", zone[zone.len() - 2] as char);
    }"""),
}


@pytest.mark.parametrize("language", HOURS_IN_TOKYO)
def test_time_zones_are_known(language):
    solution = run(language, *HOURS_IN_TOKYO[language], [("", "9")])
    assert solution["verdict"] == "AC", why(solution)


@needs_dotnet
def test_csharp_has_its_cultures_and_all_its_framework():
    solution = run("csharp", "a.cs", """
        Console.WriteLine(2 * double.Parse("1,5", new System.Globalization.CultureInfo("de-DE")));
        Console.WriteLine(1.5 + string.Concat(new[] { "B", "a" }.OrderBy(word => word)));
        Console.WriteLine(System.Threading.Channels.Channel.CreateUnbounded<int>().Writer.TryWrite(1));
        Console.WriteLine(Patterns.Digit().IsMatch("1"));
        partial class Patterns { [GeneratedRegex(@"\\d")] public static partial Regex Digit(); }
    """, [("", "3 1.5aB True True")])
    assert solution["verdict"] == "AC", why(solution)
