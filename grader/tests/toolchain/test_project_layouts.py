"""Projects as the build tool of each language lays them out."""

import shutil
import subprocess

import pytest
from courses import sum_suite, write_all
from harness import function_suite, judge, require_toolchain, verdicts, why, write


def judge_projects(language, projects, suite=None):
    require_toolchain(language)
    for name, files in projects.items():
        write_all(f"class/{name}", files)
    results = judge(suite or sum_suite(), "class", "--students")
    return verdicts(results), {one["name"]: why(one) for one in results["solutions"]}


def square_suite():
    return write("square.json", function_suite({"n": "int"}, "int", [(3, 9)], name="square"))


GO_MAIN = """package main
import ("fmt"; "example.com/adder/v2/internal/calc")
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(calc.Add(a, b) + zero()) }"""
GO_MODULE = {
    "go.mod": "module example.com/adder/v2 // mine\n\ngo 1.99.1\n\ntoolchain go1.99.2\n\n"
              "require (\n\texample.org/assert v1.0.0\n\texample.org/none v1.0.0\n)\n",
    "cmd/adder/main.go": GO_MAIN,
    "cmd/adder/zero_linux.go": 'package main\nimport "example.org/none"\nfunc zero() int { return none.Zero }',
    "cmd/adder/zero_windows.go": "package main\nfunc zero() int { return 1 }",
    "cmd/adder/main_test.go": 'package main\nimport _ "example.org/assert"',
    "internal/calc/calc.go": 'package calc\nimport _ "embed"\n//go:embed one.txt\nvar one string\n'
                             "func Add(a, b int) int { return a + b*len(one) }",
    "internal/calc/one.txt": "1",
    "vendor/example.org/none/none.go": "package none\nconst Zero = 0",
}


def test_a_go_module_has_its_own_packages():
    calc = "internal/calc/calc.go"
    found, messages = judge_projects("go", {
        "whole": GO_MODULE,
        "broken": {**GO_MODULE, calc: "package calc\n\nfunc Add(a, b int) int { return c }"},
        "panics": {**GO_MODULE, calc: "package calc\n\nfunc Add(a, b int) int { return 1 / (a - a) }"},
        "clash": {"go.mod": "module a", "main.go": "package main\nfunc main() {}",
                  "b/go.mod": "module a/grader_main.go"},
    })
    assert found == {"whole": "AC", "broken": "CE", "panics": "RE", "clash": "WA"}, messages
    assert f"\n{calc}:3:" in messages["broken"] and "asks for Go 1.99.1" in messages["broken"]
    assert "example.org/assert" in messages["broken"] and "grader-" not in messages["broken"]


def test_a_go_function_may_use_its_modules_packages():
    found, messages = judge_projects("go", {"kim": {
        "go.mod": "module lab\ngo 1.18", "calc/calc.go": "package calc\nfunc Times(a, b int) int { return a * b }",
        "square.go": 'package lab\nimport "lab/calc"\nfunc Square(n int) int { return calc.Times(n, n) }',
    }}, square_suite())
    assert found == {"kim": "AC"}, messages


RUST_MAIN = """fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", line.split(' ').map(|word| word.parse().unwrap()).fold(0, %s));
}"""
RUST_ADD = "pub fn add(a: u8, b: u8) -> u8 { a + b }"


def test_a_cargo_package_has_its_library_edition_and_workspace():
    found, messages = judge_projects("rust", {
        "library": {
            "Cargo.toml": '[package]\nname = "my-adder"\nedition = "2021"\n[dev-dependencies]\nassert_cmd = "2"',
            "src/main.rs": RUST_MAIN % "my_adder::add", "src/lib.rs": RUST_ADD, "tests/add.rs": "use assert_cmd;"},
        "named": {
            "Cargo.toml": '[package]\nname = "x"\nversion = "1.2.3"\n[lib]\nname = "solution"\npath = "code/sum.rs"\n'
                          '[features]\ndefault = ["all"]\nall = ["add"]\nadd = []',
            "src/bin/add.rs": "extern crate solution;" + RUST_MAIN % "solution::add",
            "code/sum.rs": '#[cfg(feature = "add")] pub fn add(async: usize, b: usize) -> usize {'
                           'async + b + env!("CARGO_PKG_VERSION").len() - 5 }'},
        "workspace": {
            "Cargo.toml": '[workspace]\nmembers = ["app", "calc"]\npackage.edition = "2021"\n'
                          'package.authors = ["a", "b"]\n'
                          'dependencies.sums = { path = "calc", package = "calc" }',
            "app/Cargo.toml": '[package]\nname = "app"\nedition.workspace = true\nauthors.workspace = true\n'
                              '[dependencies]\nsums.workspace = true',
            "app/src/main.rs": RUST_MAIN % '|a, b| sums::add(a, b) + u8::from(env!("CARGO_PKG_AUTHORS") != "a:b")',
            "calc/Cargo.toml": '[package]\nname = "calc"', "calc/src/lib.rs": RUST_ADD},
        "checked": {
            "Cargo.toml": '[package]\nname = "x"\nedition = "2021"\n[profile.release]\noverflow-checks = true',
            "src/main.rs": RUST_MAIN % "|a: u8, b: u8| a + b + 128 + 128"},
        "faulty-manifest": {"Cargo.toml": "[package\n", "src/main.rs": RUST_ADD + RUST_MAIN % "add"},
        "needs-crate": {"Cargo.toml": '[package]\nname = "x"\nedition = "2021"\n[dependencies]\nnum = "0.4"',
                        "src/main.rs": RUST_MAIN % "num::add"},
    })
    assert found == {"library": "AC", "named": "AC", "workspace": "AC", "checked": "RE", "faulty-manifest": "AC",
                     "needs-crate": "CE"}, messages
    assert "Cargo.toml asks for num, and grader downloads no packages" in messages["needs-crate"]


def test_a_rust_function_may_use_its_packages_library():
    found, messages = judge_projects("rust", {"kim": {
        "Cargo.toml": '[package]\nname = "solution"\nedition = "2018"',
        "src/lib.rs": "pub fn times(a: i32, b: i32) -> i32 { a * b }",
        "src/main.rs": "fn square(n: i32) -> i32 { solution::times(n, n) }\nfn main() {}",
    }, "blames-the-machine": {
        "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n[dependencies]\nleave.path = "leave"',
        "leave/Cargo.toml": '[package]\nname = "leave"\nedition = "2021"\n[lib]\nproc-macro = true',
        "leave/src/lib.rs": "use proc_macro::TokenStream as T;\n"
                            "#[proc_macro] pub fn now(_: T) -> T { eprintln!(\"left\"); std::process::exit(69) }",
        "src/main.rs": "leave::now!();\nfn square(n: i32) -> i32 { n * n }",
    }}, square_suite())
    assert found == {"kim": "AC", "blames-the-machine": "CE"} and "left" in messages["blames-the-machine"], messages


def csproj(properties="", items=""):
    return ('\ufeff<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net7.0</TargetFramework>'
            f"{properties}</PropertyGroup><ItemGroup>{items}</ItemGroup></Project>")


CSHARP_MAIN = "var w = Console.ReadLine().Split(); Console.WriteLine(%s(int.Parse(w[0]), int.Parse(w[1])));"
CSHARP_ADD = "public static class Calc { public static int Add(int a, int b) => a + b; }"
ASSEMBLY_INFO = '[assembly: System.Reflection.AssemblyTitleAttribute("App")]'
needs_dotnet = pytest.mark.skipif(not shutil.which("dotnet"), reason="Mono has no top-level statements")


@needs_dotnet
def test_a_csharp_project_has_its_settings_and_references():
    found, messages = judge_projects("csharp", {
        "solution": {
            "Directory.Build.props": "<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>"
                                     "</Project>",
            "App/App.csproj": csproj(items='<ProjectReference Include="..\\Core\\Core.csproj"/>'
                                           '<Using Include="Calc" Static="true"/><Compile Remove="old\\**"/>'),
            "App/Program.cs": CSHARP_MAIN % "Add", "App/Old/Draft.cs": "class Draft : Unwritten {}",
            "App/obj/Debug/App.AssemblyInfo.cs": ASSEMBLY_INFO, "App/obj/Release/App.AssemblyInfo.cs": ASSEMBLY_INFO,
            "Core/Core.csproj": csproj("<DefineConstants>$(DefineConstants);MINE</DefineConstants>"),
            "Core/Sums/Calc.cs": f"#if MINE && NET6_0_OR_GREATER\n{CSHARP_ADD}\n#endif",
            "App.Tests/App.Tests.csproj": csproj(items='<PackageReference Include="xunit"/>'),
            "App.Tests/CalcTests.cs": "using Xunit;"},
        "checked": {
            "App.csproj": csproj("<ImplicitUsings>true</ImplicitUsings>"
                                 "<CheckForOverflowUnderflow>true</CheckForOverflowUnderflow>"),
            "Program.cs": "int Add(int a, int b) => b + int.MaxValue + a - int.MaxValue;" + CSHARP_MAIN % "Add"},
    })
    assert found == {"solution": "AC", "checked": "RE"}, messages


@needs_dotnet
def test_no_added_using_makes_a_csharp_name_ambiguous():
    own = "namespace Mine { class %s { public static int Add(int a, int b) => a + b; } }"
    found, messages = judge_projects("csharp", {
        "vector": {"Program.cs": "using Mine;" + CSHARP_MAIN % "Vector.Add" + own % "Vector"},
        "task": {"Program.cs": "using System; using Mine;" + CSHARP_MAIN % "Task.Add" + own % "Task"},
        "typo": {"Program.cs": "using Mine;" + CSHARP_MAIN % "Vector.Ad" + own % "Vector"},
    })
    assert found == {"vector": "AC", "task": "AC", "typo": "CE"}, messages
    assert "'Ad'" in messages["typo"] and "ambiguous" not in messages["typo"]


HASKELL_MAIN = "import Calc.Add\nmain = interact (show . foldr (add . read) 0 . words)"
HASKELL_ADD = "module Calc.Add where\nadd :: Int -> Int -> Int\nadd = \\case { 0 -> id; a -> (a +) }"


def test_a_haskell_package_has_its_folders_and_extensions():
    cabal = """cabal-version: 3.0
name: adder
common shared
    default-language: Haskell2010
    default-extensions:
        LambdaCase,
        TupleSections
library
    import: shared
    -- hs-source-dirs: old
    Hs-Source-Dirs: code
    if os(windows)
        default-extensions: NoImplicitPrelude
executable adder
    main-is: Main.hs
    hs-source-dirs: app
"""
    hpack = "name: adder\ndefault-extensions: [LambdaCase]\nlibrary:\n  source-dirs: code\n" \
            "executables:\n  adder:\n    main: Main.hs\n    source-dirs: app\n"
    found, messages = judge_projects("haskell", {
        "bare": {"app/Main.hs": HASKELL_MAIN, "src/Calc/Add.hs": "{-# LANGUAGE LambdaCase #-}\n" + HASKELL_ADD},
        "cabal": {"adder.cabal": cabal, "app/Main.hs": HASKELL_MAIN, "code/Calc/Add.hs": HASKELL_ADD},
        "stack": {"package.yaml": hpack, "app/Main.hs": HASKELL_MAIN, "code/Calc/Add.hs": HASKELL_ADD + " 'x'"},
    })
    assert found == {"bare": "AC", "cabal": "AC", "stack": "CE"}, messages
    assert "code/Calc/Add.hs:3:" in messages["stack"] and "LambdaCase" not in messages["stack"]


def test_a_typescript_project_has_its_declarations_and_settings():
    main = 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);\n'
    found, messages = judge_projects("typescript", {
        "declared": {
            "main.ts": 'import { add, Sign } from "./calc.js";\n' + main + "console.log(add(a, b) * Sign.Plus);",
            "calc.ts": 'export * from "./types";\nexport { add } from "./add";',
            "types.d.ts": "export declare const enum Sign { Plus = 1 }\nexport interface Pair { a: number }",
            "add.js": "exports.add = (a, b) => a + b;",
            "add.d.ts": "export function add(a: number, b: number): number;"},
        "configured": {
            "tsconfig.json": '{"extends": "./tsconfig.base.json", /* mine */}',
            "tsconfig.base.json": '{"compilerOptions": {"target": "ES2022"}}',
            "src/main.ts": main + "class Box { one?: number }\nconsole.log((a + b) * Object.keys(new Box()).length);"},
    })
    assert found == {"declared": "AC", "configured": "AC"}, messages


def test_a_delphi_project_is_in_delphis_dialect_and_has_its_units():
    found, messages = judge_projects("pascal", {"kim": {
        "add.dpr": "program add;\n{$APPTYPE CONSOLE}\nuses Calc;\nvar a, b: Integer;\n"
                   "begin ReadLn(a, b); WriteLn(Sum(a + 40000, b) - 40000) end.",
        "units/Calc.pas": "unit Calc; interface function Sum(a, b: Integer): Integer;\n"
                          "implementation function Sum(a, b: Integer): Integer; begin Result := a + b end; end.",
    }})
    assert found == {"kim": "AC"}, messages


@pytest.mark.parametrize("language, build, run, files", [
    ("rust", ["make"], "./app", {"Makefile": "app:\n\trustc main.rs -o app", "main.rs": RUST_ADD + RUST_MAIN % "add"}),
    ("rust", ["make"], "./app", {
        "Makefile": "app:\n\trustc -O --crate-type=staticlib -Cpanic=abort add.rs\n\tcc -s main.c libadd.a -o app",
        "add.rs": '#![no_std]\n#[panic_handler] fn stop(_: &core::panic::PanicInfo) -> ! { loop {} }\n'
                  '#[no_mangle] pub extern "C" fn add(a: i32, b: i32) -> i32 { a + b }',
        "main.c": '#include <stdio.h>\nint add(int, int);\n'
                  'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }'}),
    ("go", ["go", "build", "-o", "app", "."], "./app", {
        "go.mod": "module lab\ngo 1.18", "calc/calc.go": "package calc\nfunc Add(a, b int) int { return a + b }",
        "main.go": 'package main\nimport ("fmt"; "lab/calc")\n'
                   "func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(calc.Add(a, b)) }"}),
])
def test_a_suites_build_calls_the_toolchain_that_grader_found(language, build, run, files):
    found, messages = judge_projects(language, {"kim": files}, sum_suite(build=build, run=[run]))
    assert found == {"kim": "AC"}, messages


@needs_dotnet
def test_a_suites_build_may_be_the_dotnet_sdk():
    major = subprocess.check_output(["dotnet", "--list-sdks"], text=True).splitlines()[-1].split(".")[0]
    settings = f"<TargetFramework>net{major}.0</TargetFramework>" \
               "<OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings><UseAppHost>false</UseAppHost>"
    files = {"app.csproj": csproj(settings), "Program.cs": CSHARP_MAIN % "Calc.Add" + CSHARP_ADD}
    suite = sum_suite(build=["dotnet", "build", "-o", "out"], run=["dotnet", "out/app.dll"])
    found, messages = judge_projects("csharp", {"kim": files}, suite)
    assert found == {"kim": "AC"}, messages
