"""A student's source beside their failure, adjusted scores, and keeping the reader's place."""

import json
import os

import pytest
from courses import notebook, write_all
from harness import SUM, grader, stdio_suite, write
from pages import MARKUP, click, find, names, open_report, press, texts
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

CASES = [(f"{n} 1\n", f"{n + 1}\n") for n in range(10)]
DOWNLOAD = {
    "ada_LATE_1_11_sum.py": SUM, "ada_LATE_1_12_add.py": SUM,
    "bo_2_21_sum.py": "print(0)", "bo_2_22_add.py": "print(min(7, sum(map(int, input().split()))))",
    "cy_3_31_sum.py": "print(0)", "cy_3_32_add.c": "int main() {\n  int unused = 1 / 0;\n  return missing;\n}\n",
    "di_4_41_sum.py": "print('sum:')\nprint(-1)", "di_4_42_add.py": f"# {MARKUP}\nimport tools\ntools.run()",
    "di_4_43_tools.py": "x = 1\n" * 200 + "def run():\n    1 / 0\n",
    "ed_5_51_sum.py": "", "ed_5_52_add.ipynb": notebook("x = 1", "%pwd\nx.y"),
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The results of a set whose problem "add" has 10 cases, and is worth 60."""
    folder = tmp_path_factory.mktemp("set")
    write(folder / "sum.json", stdio_suite(CASES[:2]))
    write(folder / "add.json", stdio_suite(CASES))
    write(folder / "week.json", {"name": "week", "problems": [
        {"name": "sum", "suite": "sum.json", "points": 40}, {"name": "add", "suite": "add.json", "points": 60}]})
    write(folder / "adjust.csv", f'name,points,reason\nada,1,"{MARKUP}"\n')
    run = grader("run", "week.json", write_all(folder / "class", DOWNLOAD), "--json=-", "--late-penalty=25%",
                 "--adjust=adjust.csv", cwd=folder, env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")})
    assert run.returncode == 1, run.stderr
    return run.stdout


@pytest.fixture
def week(stored):
    return json.loads(stored)


@pytest.fixture
def phone(browser):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False})
    yield browser
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def open_cell(page, student, column):
    row = names(page).index(student) + 1
    find(page, f"#rows tr:nth-child({row}) > :nth-child({texts(page, '#columns span').index(column) + 1})").click()


def choose(page, name, option):
    Select(find(page, f"#{name}")).select_by_visible_text(option)
    return names(page)


def marks(page):
    return [(mark.get_attribute("data-number"), mark.text.strip()) for mark in page.find_elements("tag name", "mark")]


def is_in_sight(page, target):
    return page.execute_script("""const {x, y, width, height} = arguments[0].getBoundingClientRect();
        return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2))""", target)


def place(page):
    return page.execute_script("""return [scrollY, document.querySelector('.scroll').scrollTop,
        [...document.querySelectorAll('#rows th')].map(cell => cell.textContent)]""")


def with_copies(week, count, name="student-{}"):
    for problem in week["problems"]:
        solutions = problem["results"]["solutions"]
        solutions += [{**solutions[1], "name": name.format(at)} for at in range(count)]
    return week


def test_the_line_of_a_compile_error_is_marked_and_not_that_of_a_warning(browser, week):
    week["problems"][1]["results"]["solutions"][2]["message"] += "\nadd.c:2:18: warning: division by zero"
    open_report(browser, week)
    open_cell(browser, "cy", "add")
    assert marks(browser) == [("3", "return missing;")]
    assert find(browser, ".sources").rect["x"] > find(browser, "dialog pre").rect["x"] + 200


def test_each_line_of_a_traceback_is_marked_and_brought_into_sight(browser, week):
    open_report(browser, week)
    open_cell(browser, "di", "add")
    assert texts(browser, ".sources h3") == ["tools.py", "add.py"]
    assert marks(browser) == [("202", "1 / 0"), ("3", "tools.run()")]
    WebDriverWait(browser, 60).until(lambda _: is_in_sight(browser, find(browser, "mark")))
    assert f"# {MARKUP}" in texts(browser, ".line") and texts(browser, "img") == []


def test_a_notebook_is_shown_by_cells(browser, week):
    open_report(browser, week)
    open_cell(browser, "ed", "add")
    assert texts(browser, ".sources h3, .cell") == ["add.ipynb", "Cell 2", "Cell 3"]
    assert marks(browser) == [("2", "x.y")]


def test_results_without_sources_still_open(browser, week):
    for solution in week["problems"][1]["results"]["solutions"]:
        solution.pop("sources", None)
    open_report(browser, week)
    open_cell(browser, "di", "add")
    assert "ZeroDivisionError" in find(browser, "dialog").text and texts(browser, ".sources") == []


@pytest.mark.parametrize("is_set, scores", [(True, ["AC", "76", "100"]), (False, ["AC", "2.5", "2"])])
def test_late_work_and_adjustments_show(browser, week, is_set, scores):
    changes = {key: week[key] for key in ["late_penalty", "adjustments"]}
    open_report(browser, week if is_set else {**week["problems"][0]["results"], **changes})
    assert texts(browser, "#rows tr:first-child td")[:4] == [*scores, "late"]
    click(browser, "#rows button", "ada")
    assert "25% of the score" in find(browser, "dialog pre").text and MARKUP in find(browser, "dialog pre").text


def test_a_cell_of_a_set_opens_to_its_problem_and_its_points(browser, week):
    open_report(browser, week)
    click(browser, "#rows td.warn", "42")
    assert find(browser, "#dialog-title").text == "bo · add"
    assert "score 42 of 60" in find(browser, "dialog p").text


def test_closing_a_cell_leaves_the_list_the_place_and_the_focus(browser, week):
    open_report(browser, with_copies(week, 100))
    find(browser, "#search").send_keys("student")
    for _ in range(2):
        click(browser, "#columns span", "Name")
    browser.execute_script("document.querySelector('#rows').children[60].scrollIntoView({block: 'center'})")
    before = place(browser)
    open_cell(browser, "student-39", "add")
    find(browser, "#close").click()
    assert before[1] > 0 and place(browser) == before and browser.switch_to.active_element.text == "student-39"


def test_reloading_and_going_back_keep_the_rows(browser, week):
    open_report(browser, with_copies(week, 300))
    find(browser, "#more").click()
    browser.execute_script("document.querySelector('#rows').children[255].scrollIntoView({block: 'center'})")
    before = place(browser)
    open_cell(browser, "student-250", "Score")
    browser.refresh()
    assert find(browser, "#dialog-title").text == "student-250"
    browser.back()
    WebDriverWait(browser, 60).until(lambda _: not find(browser, "dialog").is_displayed())
    assert before[1] > 0 and place(browser) == before and press(browser, Keys.ARROW_DOWN) == "student-251"


def test_filters_leave_out_nobody_who_failed_so(browser, week):
    bo, ed = (week["problems"][1]["results"]["solutions"][at] for at in (1, 4))
    bo["cases"][9]["verdict"] = ed["cases"][0]["verdict"] = "TLE"
    open_report(browser, week)
    assert choose(browser, "verdict", "TLE") == ["bo", "ed"]
    assert choose(browser, "verdict", "AC") == ["ada"]
    choose(browser, "verdict", "no filter")
    assert choose(browser, "group", "any problem") == ["bo", "cy", "di", "ed"]
    choose(browser, "problem", "add")
    assert choose(browser, "group", "any group") == ["bo", "cy", "di", "ed"]
    assert choose(browser, "group", texts(browser, "#group option")[-1]) == ["bo", "cy", "di", "ed"]


def test_a_case_of_a_whole_program_groups_students_by_what_they_printed(browser, week):
    open_report(browser, week["problems"][0]["results"])
    find(browser, "#hardest button").click()
    assert texts(browser, "dialog summary") == [
        "WA2 solutions printed 0", "WA1 solution printed sum: ↵ -1", "WA1 solution printed nothing"]
    assert texts(browser, "details[open] button") == ["bo", "cy"]


def test_on_a_phone_close_stays_in_reach_and_names_are_whole(phone, week):
    start = "Wolfeschlegelsteinhausenbergerdorff-"
    open_report(phone, with_copies(week, 2, start + "{}"))
    for name in phone.find_elements("css selector", "#rows button"):
        assert name.get_property("scrollWidth") <= name.get_property("clientWidth") < 130
    click(phone, "#rows button", "di")
    click(phone, "dialog .link", "add")
    dialog = find(phone, "dialog")
    phone.execute_script("arguments[0].scrollTop = 1e6", dialog)
    assert dialog.get_property("scrollTop") > 300 and is_in_sight(phone, find(phone, "#close"))
    assert dialog.get_property("scrollWidth") <= dialog.get_property("clientWidth")
