import pytest
from harness import (
    BUILD, case_verdicts, check_forms, function_suite, judge, only, require_toolchain, stdio_suite, verdicts, why,
    write,
)

EXTENSIONS = {"go": "go", "rust": "rs"}
SUMS = function_suite({"numbers": "int[]"}, "int", [([1, 2, 3], 6), ([], 0)])
VALUES = {
    "int": [-2**31, 2**31 - 1], "long": [-2**63, 2**53 + 1], "double": [5e-324, -0.1], "bool": [True, False],
    "string": ["", "é한😀\0\n"],
}
TYPES = {
    "go": {"int": "int", "long": "int64", "double": "float64", "bool": "bool", "string": "string"},
    "rust": {"int": "i32", "long": "i64", "double": "f64", "bool": "bool", "string": "String"},
}


@pytest.fixture(params=EXTENSIONS)
def language(request):
    require_toolchain(request.param)
    return request.param


def run(language, suite, **sources):
    return only(judge(write("s.json", suite), write(f"a.{EXTENSIONS[language]}", sources[language])))


def test_the_forms_of_a_function(language):
    check_forms(f"{EXTENSIONS[language]}.txt", SUMS)


@pytest.mark.parametrize("scalar", VALUES)
def test_every_type_makes_the_round_trip(language, scalar):
    own, (first, second) = TYPES[language][scalar], VALUES[scalar]
    cases = [(first, [], [[[first]]]), (second, [[], [[], [first] * 50_000]], [[], [[], [first] * 50_000], [[second]]])]
    solution = run(
        language, function_suite({"one": scalar, "all": scalar + "[][][]"}, scalar + "[][][]", cases),
        go=f"func solution(one {own}, all [][][]{own}) [][][]{own} {{ return append(all, [][]{own}{{{{one}}}}) }}",
        rust=f"type All = Vec<Vec<Vec<{own}>>>;\n"
             f"fn solution(one: {own}, mut all: All) -> All {{ all.push(vec![vec![one]]); all }}")
    assert solution["verdict"] == "AC", why(solution)


def test_other_types_take_the_values_that_fit_them(language):
    cases = [(1, 2, [["a", "b"]], "한", "xy", ["b", "한"]),
             (2**40, 2, [], "a", "", []), (1, 2, [["ab"]], "a", "", [])]
    parameters = {"row": "long", "real": "int", "grid": "string[][]", "letter": "string", "text": "string"}
    solution = run(
        language, function_suite(parameters, "string[]", cases, name="maxRow"),
        go="func MaxRow(row int32, real float64, grid [][]byte, letter rune, text []byte) []rune {\n"
           "  return []rune{rune(grid[row-1][int(real)+len(text)-3]), letter} }",
        rust="impl Solution { pub fn max_row(row: u32, real: f64, grid: &Vec<Vec<char>>, letter: char, text: &str)\n"
             "  -> [char; 2] { [grid[row as usize - 1][real as usize + text.len() - 3], letter] } }")
    assert case_verdicts(solution) == ["AC", "RE", "RE"], why(solution)
    assert "1099511627776 does not fit" in why(solution) and '"ab" does not fit' in why(solution)


def test_implicit_imports_yield_to_the_files_own_names(language):
    solution = run(
        language, function_suite({"v": "int[]"}, "int", [([3, 1, 2], 6)], name="maxRow", implicit_imports=True),
        go='\ufeffimport ("os"; "sort"; b "bytes")\r\nvar list = struct{ n int }{1}\r\n'
           "func maxRow(v []int) int { sort.Ints(v); heap := list\r\n"
           "  return max(0, v[2], 1) + heap.n + min(list.n) + bits.OnesCount(uint(len(strconv.Itoa(4)))) }\r\n"
           "func min(n int) int { return n }",
        rust="\ufeffuse std::collections::HashMap;\r\nuse std::cmp::*;\r\nstruct Cell(i32);\r\n"
             "fn min() -> i32 { 1 }\r\n"
             "fn maxRow(v: Vec<i32>) -> i32 { let _: HashMap<i32, Rc<RefCell<i32>>> = HashMap::new();\r\n"
             "  BinaryHeap::from(v).pop().unwrap() + max(Cell(1).0, 0) + min() + cmp::min(1, 2) }")
    assert solution["verdict"] == "AC", why(solution)


def test_several_files_are_built_with_the_suites_flags(language):
    files, flags = {
        "go": ({"a.go": "func solution(v []int) int { return add(v) + len(text) - 3 }\nvar text string",
                "other.go": "package other\nfunc add(v []int) (s int) { for _, n := range v { s += n }; return }",
                "a_test.go": 'package other\nimport "example.com/absent"'}, ["-ldflags=-X main.text=abc"]),
        "rust": ({"a.rs": "mod other;\n#[cfg(course)]\nfn solution(v: Vec<i32>) -> i32 { other::add(&v) }",
                  "other.rs": "pub fn add(v: &[i32]) -> i32 { v.iter().sum() }"}, ["--cfg=course"]),
    }[language]
    for name, text in files.items():
        write(f"class/kim/{name}", text)
    suite = write("s.json", {**SUMS, "compile_flags": {language: flags}})
    solution = only(judge(suite, "class", "--entry", f"a.{EXTENSIONS[language]}"))
    assert solution["verdict"] == "AC", why(solution)


def test_garbage_alone_does_not_pass_the_memory_limit():
    require_toolchain("go")
    suite = stdio_suite([("", "")], limits={"time_ms": 20_000, "memory_mb": 128})
    solution = run("go", suite, go="""package main
        var kept [88][]byte
        func main() {
            for n := 0; n < 1000; n++ {
                kept[n%len(kept)] = make([]byte, 1<<20)
                for at := 0; at < 1<<20; at += 4096 { kept[n%len(kept)][at] = 1 }
            }
        }""")
    assert solution["verdict"] == "AC", why(solution)


def test_a_go_program_in_another_package_is_a_compile_error():
    require_toolchain("go")
    solution = run("go", stdio_suite([("", "")]), go="package other\nfunc main() {}")
    assert solution["verdict"] == "CE" and "main" in solution["message"], why(solution)


def typed(**types):
    return [{"name": name, "type": kind} for name, kind in types.items()]


def test_a_files_own_node_type_is_filled_by_the_names_of_its_fields(language):
    suite = function_suite({"head": "ListNode"}, "ListNode", [([1, 2, 3], [2, 3]), ([1], [])])
    solution = run(
        language, suite,
        go="type ListNode struct { seen bool; next *ListNode; val int64 }\n"
           "func solution(head *ListNode) *ListNode { return head.next }",
        rust="type Link = Option<std::rc::Rc<std::cell::RefCell<ListNode>>>;\n"
             "struct ListNode { next: Link, val: i64 }\n"
             "fn solution(head: Link) -> Link { std::rc::Rc::try_unwrap(head?).ok()?.into_inner().next }")
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("returns, expected, go, rust", [
    ("int", 0, "*ListNode { return head }", "Option<Box<ListNode>> { head }"),
    ("ListNode", [0], "int { return 0 }", "i32 { 0 }"),
], ids=["node", "number"])
def test_a_link_and_a_number_do_not_pass_for_each_other(language, returns, expected, go, rust):
    solution = run(
        language, function_suite({"head": "ListNode"}, returns, [([0], expected)]),
        go=f"func solution(head *ListNode) {go}", rust=f"fn solution(head: Option<Box<ListNode>>) -> {rust}")
    assert solution["verdict"] == "WA", why(solution)


def test_a_class_gives_each_result_as_it_was_and_names_the_call_that_fails(language):
    methods = [{"name": "addOne", "params": [], "returns": "void"},
               {"name": "top", "params": [], "returns": "TreeNode"}]
    suite = {
        "class": {"name": "Solution", "constructor": typed(root="TreeNode"), "methods": methods},
        "implicit_imports": True,
        "cases": [
            {"input": {"calls": ["Solution", "top", "addOne", "top"], "args": [[root], [], [], []]},
             "expected": [None, root, None, [2, 5]]} for root in ([1, 5], [])],
    }
    solution = run(
        language, suite,
        go="type Solution struct{ root *TreeNode }\n"
           "func NewSolution(root *TreeNode) *Solution { return &Solution{root} }\n"
           "func (s *Solution) addOne() { s.root.Val++ }\nfunc (s Solution) Top() *TreeNode { return s.root }",
        rust="type Link = Option<Rc<RefCell<TreeNode>>>;\nstruct Solution(Link);\n"
             "impl Solution { fn new(root: Link) -> Self { Self(root) } fn top(&self) -> &Link { &self.0 }\n"
             "  fn add_one(&mut self) { Rc::get_mut(self.0.as_mut().unwrap()).unwrap().get_mut().val += 1 } }")
    assert case_verdicts(solution) == ["AC", "RE"] and "call 2 (addOne): " in why(solution), why(solution)


def test_a_missing_method_is_named(language):
    suite = {
        "class": {"name": "Counter", "constructor": [], "methods": [{"name": "get", "params": [], "returns": "int"}]},
        "cases": [{"input": {"calls": ["Counter", "get"], "args": [[], []]}, "expected": [None, 0]}],
    }
    solution = run(
        language, suite, go="type Counter struct{}", rust="struct Counter;\nimpl Counter { fn new() -> Self { Self } }")
    assert solution["verdict"] == "CE" and "no method named get" in why(solution), why(solution)


def test_a_rust_copy_is_new_even_where_the_original_is_freed_first():
    require_toolchain("rust")
    suite = function_suite({"head": "ListNode"}, "ListNode", [([7] * 50, [7] * 50), ([1], [1])])
    suite["function"]["copy"] = True
    solution = run("rust", suite, rust="""
        fn solution(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
            if head.as_ref()?.val == 1 { return head }
            drop(head);
            (0..50).fold(None, |next, _| Some(Box::new(ListNode { next, ..ListNode::new(7) })))
        }""")
    assert case_verdicts(solution) == ["AC", "WA"], why(solution)


def test_a_cycle_in_rusts_boxes_is_no_fault_of_the_solution():
    require_toolchain("rust")
    suite = function_suite({"head": "ListNode", "pos": "int"}, "bool", [([1, 2], -1, False), ([1, 2], 0, True)])
    suite["function"]["params"][1]["tail_of"] = "head"
    solution = run("rust", suite, rust="fn solution(_: Option<Box<ListNode>>) -> bool { false }")
    assert case_verdicts(solution) == ["AC", "JE"] and "cannot hold this input" in why(solution), why(solution)


def test_go_gets_gods_under_implicit_imports_and_a_missing_part_is_the_judges_fault():
    require_toolchain("go")
    suite = function_suite({"v": "int[]"}, "int", [([3, 1, 2], 1)], implicit_imports=True)
    least = "func solution(v []int) int { t := %s; for _, n := range v { t.Put(n, n) }; return t.Left().Key%s }"
    first_version = least % ("redblacktree.NewWithIntComparator()", ".(int)")
    write("class/implicit.go", first_version)
    write("class/stated.go", 'import "github.com/emirpasic/gods/trees/redblacktree"\n' + first_version)
    write("class/generic.go", least % ("redblacktree.New[int, int]()", ""))
    write("class/own.go", "func solution(v []int) int { utils := struct{ v []int }{v}; return utils.v[1] }")
    folders = f"{BUILD}/libexec/grader/languages/go:/usr/share/gocode"
    debians_only = {"languages": {"go": {"function": {"environment": {"GOPATH": folders}}}}}
    results = judge(write("s.json", suite), "class", "--languages", write("l.json", debians_only))
    assert verdicts(results) == {"implicit.go": "AC", "stated.go": "AC", "own.go": "AC", "generic.go": "JE"}
    assert "gods/v2/trees/redblacktree, which implicit_imports promises" in why(results["solutions"][0])
    refused = only(judge(write("s.json", {**suite, "implicit_imports": False}), "class/stated.go"))
    assert refused["verdict"] == "CE" and "implicit_imports" in why(refused)
