"""The code that results keep of a failed solution."""

from pathlib import Path

from courses import WRONG, sum_suite, write_all
from harness import SUM, grader, judge, only, write


def kept(solution):
    return {source["path"]: source["text"] for source in solution.get("sources", [])}


def test_only_a_failed_students_own_code_is_kept_and_only_for_the_teacher():
    write("main.py", "import work  # the teacher's words")
    write_all("class", {"kim/work.py": SUM, "lee/work.py": WRONG + "  # lee's words", "lee/notes.txt": "diary",
                        "lee/main.py": Path("main.py").read_text()})
    kim, lee = judge(sum_suite(provided=["main.py"]), "class", "--students", "--html=page.html", "--feedback=fb",
                     "--junit=j.xml", "--markdown=m.md")["solutions"]
    assert (kept(kim), kept(lee)) == ({}, {"work.py": WRONG + "  # lee's words"})
    assert "lee's words" in Path("page.html").read_text() and "teacher's words" not in Path("page.html").read_text()
    assert not any("words" in Path(file).read_text() for file in ["fb/kim.txt", "fb/lee.txt", "j.xml", "m.md"])


def test_a_checker_in_the_students_folder_is_not_kept():
    write_all("kim", {"main.py": "import check", "check.py": "exit(43)  # secret"})
    sum_suite("kim/s.json", checker={"path": "check.py", "protocol": "icpc"})
    assert list(kept(only(judge("kim/s.json", "kim/main.py", "--student-folder=kim")))) == ["main.py"]


def test_the_files_of_other_problems_are_left_out():
    write_all("class", {"kim/sum.py": "import helper", "kim/helper.py": WRONG, "kim/max.py": WRONG})
    assert list(kept(only(judge(sum_suite(), "class", "--entry=sum.py")))) == ["sum.py", "helper.py"]


def test_a_long_file_is_kept_around_its_error_and_survives_report():
    write("long.py", "x = 1\n" * 20_000 + "1 / 0\n" + "y = 2\n" * 20_000)
    grader("run", sum_suite(), "long.py", "--json=r.json")
    assert grader("report", "r.json", "--json=-").stdout == Path("r.json").read_text()
    (source,) = only(judge("sum.json", "long.py"))["sources"]
    lines = source["text"].splitlines()
    assert len(source["text"]) <= 32 * 1024 and lines[20_001 - source["first_line"]] == "1 / 0"
    assert source["first_line"] - 1 + len(lines) + source["lines_after"] == 40_001
