"""Languages that users define, change and choose."""

import resource
import subprocess

import pytest
from harness import SUM, function_suite, grader, judge, only, stdio_suite, verdicts, why, write

SUITE = stdio_suite([("1 2\n", "3\n")])
PERL = {"extensions": [".pl"], "run": ["perl", "{main}"]}
PERL_SUM = 'use strict; use List::Util "sum"; print sum(split " ", <STDIN>), "\\n";'


def define(**languages):
    return write("languages.json", {"format": 1, "languages": languages})


def test_two_members_define_a_language_that_is_sandboxed():
    suite = write("s.json", SUITE).resolve()
    write("class/sum.pl", PERL_SUM)
    write("class/peeks.pl", f'open(my $file, "<", "{suite}") or die "closed"; print 3;')
    assert verdicts(judge(suite, "class")) == {"peeks.pl": "SKIP", "sum.pl": "SKIP"}
    results = judge(suite, "class", "--languages", define(perl=PERL))
    assert verdicts(results) == {"peeks.pl": "RE", "sum.pl": "AC"}
    assert results["solutions"][0]["cases"][0]["stderr"] == "closed at peeks.pl line 1.\n"
    rerun = results["run"].stderr.split("rerun:")[1].split("\n")[0]
    assert "(1 RE)" in subprocess.run(rerun, shell=True, capture_output=True, text=True).stdout


def test_the_users_own_file_is_read_and_a_named_one_overrides_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    write("config/grader/languages.json", {"languages": {"perl": {**PERL, "environment": {"N": "3"}}}})
    words = write("s.json", SUITE), write("a.pl", 'print $ENV{N};')
    assert only(judge(*words))["verdict"] == "AC"
    assert only(judge(*words, "--languages", define(perl={"environment": {"N": "4"}})))["verdict"] == "WA"


@pytest.mark.parametrize("hard_limit, stack", [(resource.RLIM_INFINITY, -1), (2**30, 2**26)])
def test_a_runtime_that_touches_its_stack_does_not_get_the_memory_limit_for_one(hard_limit, stack):
    if resource.getrlimit(resource.RLIMIT_STACK)[1] != resource.RLIM_INFINITY:
        pytest.skip("this host limits the stack")
    define(oldc={"extensions": [".oc"], "compile": ["gcc", "-xc", "-o", "{out}", "{main}"], "run": ["{out}"],
                 "touches_stack": True})
    source = write("a.oc", """#include <stdio.h>
        #include <sys/resource.h>
        int main() { struct rlimit own; getrlimit(RLIMIT_STACK, &own); printf("%ld", (long)own.rlim_cur); }""")
    solution = only(judge(write("s.json", stdio_suite([("", str(stack))])), source, "--languages=languages.json",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (2**23, hard_limit))))
    assert solution["verdict"] == "AC", why(solution)


def test_a_changed_definition_is_not_resumed_from():
    words = "run", write("s.json", SUITE), write("a.pl", "print $ENV{N};"), "--json=r.json", "--resume"
    for number, code in ("3", 0), ("4", 1):
        assert grader(*words, "--languages", define(perl={**PERL, "environment": {"N": number}})).returncode == code


def test_a_compiled_language_takes_several_files_flags_and_arguments():
    define(oldc={"extensions": [".oc"], "compile": ["gcc", "-xc", "-o", "{out}", "{sources}"], "run": ["{out}", "3"]})
    write("class/kim/main.oc", "int show(char*); int main(int n, char** words) { return show(words[N]); }")
    write("class/kim/show.oc", "#include <stdio.h>\nint show(char* text) { return puts(text) < 0; }")
    suite = write("s.json", {**SUITE, "compile_flags": {"oldc": ["-DN=1"]}})
    solution = only(judge(suite, "class", "--entry=main.*", "--languages=languages.json"))
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("language, members, file, source", [
    ("python", {"run": ["python3", "-O", "{main}"]}, "a.py", "assert False\ndef solution(): return 1"),
    ("cpp", {"compile": ["g++", "-std=c++17", "-DN=1", "-o", "{out}", "{sources}"]}, "a.cpp",
     "int solution() { return N * (__cplusplus == 201703); }"),
    ("python", {"extensions": [".pyw"]}, "a.pyw", "def solution(): return 1"),
])
def test_a_change_to_a_built_in_language_is_obeyed_for_functions_too(language, members, file, source):
    words = write("s.json", function_suite({}, "int", [(1,)])), write(file, source)
    solution = only(judge(*words, "--languages", define(**{language: members})))
    assert solution["verdict"] == "AC", why(solution)


def test_a_language_with_no_driver_is_skipped_on_functions():
    suite = write("s.json", function_suite({}, "int", [(1,)]))
    solution = only(judge(suite, write("a.pl", ""), "--languages", define(perl=PERL)))
    assert (solution["verdict"], solution["score"]) == ("SKIP", None) and "functions" in solution["message"]


def test_a_files_name_is_never_read_as_a_placeholder_or_a_command():
    for name in "{out}.pl", "-e.pl", "$(touch x); 'a b'.pl":
        write(f"class/{name}", PERL_SUM)
    results = judge(write("s.json", SUITE), "class", "--languages", define(perl=PERL))
    assert list(verdicts(results).values()) == ["AC"] * 3


@pytest.mark.parametrize("members, said", [
    ({"extensions": [".pl"]}, "languages.perl.run"),
    ({"run": ["perl", "{main}"], "extensions": ".pl"}, "languages.perl.extensions"),
    ({**PERL, "run": "perl {main}"}, "list of words"),
    ({**PERL, "run": []}, "languages.perl.run"),
    ({**PERL, "run": ["perl", "{source}"]}, "{source} is no placeholder"),
    ({**PERL, "run": ["{out}"]}, 'needs "compile"'),
    ({**PERL, "compil": ["perl"]}, 'did you mean "compile"'),
    ({**PERL, "environment": {"A": 1}}, "languages.perl.environment.A"),
    ({**PERL, "self_test": "absent.pl"}, "languages.perl.self_test"),
    ({**PERL, "locate": {"a": "{b}/x", "b": "{a}/y"}}, "languages.perl.locate.a"),
    ("perl", "languages.perl"),
])
def test_a_bad_definition_is_refused_with_its_file_and_key(members, said):
    run = grader("run", write("s.json", SUITE), write("a.py", SUM), "--languages", define(perl=members))
    assert run.returncode == 2 and "languages.json: " in run.stderr and said in run.stderr, run.stderr


def test_language_chooses_by_name_whatever_the_extension():
    write("class/a.txt", SUM)
    write("class/b.py", SUM)
    write("class/notes.md", "")
    suite = write("s.json", SUITE)
    assert verdicts(judge(suite, "class", "--language=*.txt=python")) == {"a.txt": "AC", "b.py": "AC"}
    assert verdicts(judge(suite, "class", "--language=c", "--language=a.*=python")) == {"a.txt": "AC", "b.py": "CE"}
    assert verdicts(judge(suite, "class/a.txt", "--language=Python")) == {"class/a.txt": "AC"}
    unknown = grader("run", suite, "class", "--language=pyton")
    assert unknown.returncode == 2 and "pyton" in unknown.stderr


def test_doctor_names_the_folder_that_a_runtime_needs(tmp_path):
    write("kit/modules/Extra.pm", "1;")
    needy = {**PERL, "run": ["perl", f"-I{tmp_path}/kit/modules", "-MExtra", "{main}"]}
    said = grader("doctor", "perl", "--languages", define(perl=needy)).stdout
    assert "FAIL perl" in said and f'"readable": ["{tmp_path}/kit/modules"]' in said, said
    mended = define(perl={**needy, "readable": ["kit/modules"]})
    assert "ok   perl" in grader("doctor", "perl", "--languages", mended).stdout
