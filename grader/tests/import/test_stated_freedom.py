"""Right answers that differ from an example's own."""

import pytest
from harness import judge, only, require_toolchain, why, write
from statements import java, leetcode_page, write_imported


@pytest.mark.parametrize("answer, verdict", [("[[2,1],[3]]", "AC"), ("[[3],[1,2]]", "WA"), ("[[1,3],[2]]", "WA")])
def test_an_inner_order_may_be_free_alone(answer, verdict):
    text = "The numbers in the lists may be returned in any order."
    write_imported(leetcode_page(("n = 1", "[[1,2],[3]]"), text=text))
    assert only(judge("imported.json", write("a.py", f"def madeUp(n): return {answer}")))["verdict"] == verdict


def test_a_wrong_answer_says_that_the_statement_allows_others():
    write_imported(leetcode_page(("n = 6", "2"), text="If there are several divisors, return any of them."))
    solution = only(judge("imported.json", write("a.py", "def madeUp(n): return 3")))
    assert solution["verdict"] == "WA" and "may be right too" in why(solution) and "return any of them" in why(solution)


def test_each_method_gets_the_freedom_that_is_said_of_it():
    text = ("</p><ul><li>int[] keys() Returns the keys in any order.</li><li>int[] sorted() Returns them sorted.</li>"
            "<li>int top() Return any of the commonest.</li></ul><p>")
    calls = '["Bag", "keys", "sorted", "top"]\n[[], [], [], []]'
    write_imported(leetcode_page((calls, "[null, [1,2], [1,2], 1]"), text=text))
    source = ("class Bag:\n    def keys(self): return [2, 1]\n"
              "    def sorted(self): return {}\n    def top(self): return 2")
    said = why(only(judge("imported.json", write("a.py", source.format([1, 2])))))
    assert "call 3" in said and "may be right too" in said
    said = why(only(judge("imported.json", write("a.py", source.format([2, 1])))))
    assert "call 2" in said and "may be right too" not in said


@pytest.mark.parametrize("language, file, source", [
    ("python", "a.py", """class Codec:
    def serialize(self, root): return root and str(root.val)
    def deserialize(self, data): return None if data is None else TreeNode(int(data))"""),
    ("javascript", "a.js", """class Codec {
    serialize(root) { return root && String(root.val); }
    deserialize(data) { return data === null ? null : new TreeNode(Number(data)); } }"""),
    ("java", "Codec.java", """class Codec {
    String serialize(TreeNode root) { return root == null ? null : "" + root.val; }
    TreeNode deserialize(String data) { return data == null ? null : new TreeNode(Integer.parseInt(data)); } }"""),
    ("c", "a.c", """char* serialize(struct TreeNode* root) { return root ? "7" : NULL; }
struct TreeNode* deserialize(char* data) {
    struct TreeNode* root = data ? calloc(1, sizeof *root) : NULL;
    if (root) root->val = atoi(data);
    return root;
}"""),
], ids=["python", "javascript", "java", "c"])
def test_a_codec_may_write_the_empty_tree_as_null(language, file, source):
    require_toolchain(language)
    write_imported(leetcode_page(("root = [7]", "[7]"), ("root = []", "[]")),
                   java("String serialize(TreeNode root)", "TreeNode deserialize(String data)", name="Codec"))
    solution = only(judge("imported.json", write(file, source)))
    assert solution["verdict"] == "AC", why(solution)
