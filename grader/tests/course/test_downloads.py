import os
import subprocess

from courses import WRONG, sum_suite, tarred, write_all, zipped
from harness import GRADER, SUM, grader, judge, only, verdicts, write

CANVAS = {
    "kimada_101_5001_main.py": SUM,
    "leebo_LATE_102_5002_main-1.py": "import tools", "leebo_LATE_102_5003_tools.py": SUM,
    "parkcy_103_5004_work.zip": zipped({"work/main.py": SUM, "__MACOSX/work/._main.py": "\0"}),
    "smithjo_104_5005_main.py": SUM, "smithjo_105_5006_main.py": WRONG,
    "wued_106_5007_essay.pdf": b"%PDF\0",
}


def test_a_canvas_download_loses_nobody():
    results = judge(sum_suite(), write("class.zip", zipped(CANVAS)), "--students")
    assert verdicts(results) == {"kimada": "AC", "leebo": "AC", "parkcy": "AC", "smithjo (104)": "AC",
                                 "smithjo (105)": "WA", "wued": "SKIP"}
    assert "essay.pdf" in results["run"].stderr


def test_a_layout_may_be_named_and_a_bad_archive_fails_its_student():
    download = zipped({"José Núñez_12_assignsubmission_file/work.zip": zipped({"main.py": SUM}),
                       "Bo Lee_15_assignsubmission_file_work.zip": "not a zip"})
    results = judge(sum_suite(), write("class.zip", download), "--students=moodle")
    assert verdicts(results) == {"Bo Lee": "CE", "José Núñez": "AC"} and results["run"].returncode == 1


def test_a_plain_folder_that_looks_like_a_download_names_the_option():
    assert "--students=canvas" in grader("run", sum_suite(), write_all("class", CANVAS)).stderr


def test_a_damaged_download_is_refused_whole():
    whole = zipped({f"student-{number}/main.py": SUM for number in range(20)})
    run = grader("run", sum_suite(), write("class.zip", whole[:len(whole) // 3]), "--students")
    assert run.returncode == 2 and "class.zip" in run.stderr


def test_anonymous_and_numbered_canvas_files_are_kept_apart():
    files = {"anon_qT4bZ_1_main.py": "exec(open('part-1.txt').read() + open('part-2.txt').read())",
             "anon_qT4bZ_2_part-1.txt": SUM[:9], "anon_qT4bZ_3_part-2-1.txt": SUM[9:],
             "LATE_anon_qt4bz_4_main-3c9e51b7-62ad-4f08-9b1e-7d40a5c2e6f3.py": WRONG}
    results = judge(sum_suite(), write_all("class", files), "--students", "--entry=main.py", "--feedback=feedback")
    assert verdicts(results) == {"anon_qT4bZ": "AC", "anon_qt4bz": "WA"}
    assert len({name.lower() for name in os.listdir("feedback")}) == 2


def test_a_suite_and_solutions_may_be_archives_and_leave_nothing_behind():
    os.mkdir("temporary")
    write("tests.zip", zipped({"tests/1.in": "1 2\n", "tests/1.ans": "3\n"}))
    results = judge("tests.zip", write("mine.tar.gz", tarred({"a.py": SUM}, compression="gz")),
                    env={**os.environ, "TMPDIR": os.path.abspath("temporary")})
    assert only(results)["verdict"] == "AC" and os.listdir("temporary") == []


def test_the_command_under_a_failure_repeats_it():
    run = grader("run", sum_suite(), write("class.zip", zipped(CANVAS)), "--students")
    (command,) = [line[line.index(str(GRADER)):] for line in run.stdout.splitlines() if str(GRADER) in line]
    again = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert again.returncode == 1 and "smithjo (105)" in again.stdout and "kimada" not in again.stdout
