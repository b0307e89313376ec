"""Students' files lie elsewhere than the reference's, or are spelled otherwise."""

from cpp_classes import judge_class
from harness import write

RIGHT = "def add(a, b): return a + b\n"
WRONG = "def add(a, b): return a - b\n"


def check_class(framework, files, students):
    """The name of each student starts with the verdict that is due."""
    given = [path for path in files if not path.startswith("solution/")]
    results = judge_class(framework, files, students, {"files": given}, compile_flags={})
    assert {name: one["verdict"] for name, one in results.items()} == {name: name[:2] for name in students}


def test_python_in_another_letter_case():
    check_class("pytest", {
        "test_bank.py": "from bank import add\nfrom wanted import SUM\ndef test_add(): assert add(1, 2) == SUM",
        "wanted.py": "SUM = 3", "solution/bank.py": RIGHT,
    }, {
        "AC-main": {"Bank.py": RIGHT, "main.py": "import Bank"},
        "AC-own-tests": {"Bank.py": RIGHT, "test_bank.py": "import Bank", "tests/test_more.py": "import Bank"},
        "AC-wrapped": {"hw/Bank.py": "from tools import add\nBASE = 0",
                       "hw/tools.py": "import Bank\ndef add(a, b): return a + b + Bank.BASE"},
        "AC-starter": {"Bank.py": RIGHT, "starter/bank.py": WRONG},
        "AC-launcher": {"Bank.py": "from hw import bank", "hw/bank.py": RIGHT},
        "AC-extension": {"bank.PY": RIGHT},
        "WA-earlier": {"Bank.py": WRONG, "v1/bank.py": RIGHT},
        "WA-package": {"bank.py": WRONG, "wanted/__init__.py": "SUM = -1"},
    })


def test_flat_python_is_loaded_once():
    def bank(errors="from shop.errors import Low", rates="from shop.rates import LIMIT", times=1):
        return f"{errors}\n{rates}\ndef take(n):\n    if n > LIMIT * {times}: raise Low()\n"

    low = "class Low(Exception): pass\n"
    flat = "from errors import Low"
    check_class("pytest", {
        "test_bank.py": "import pytest\nfrom shop.core.bank import take\nfrom shop.errors import Low\n"
                        "def test_low():\n    with pytest.raises(Low): take(9)",
        "shop/rates.py": "LIMIT = 5", "solution/shop/core/bank.py": bank(), "solution/shop/errors.py": low,
    }, {
        "AC-flattened": {"bank.py": bank(), "errors.py": low},
        "AC-flat": {"bank.py": bank(flat), "errors.py": low},
        "AC-relative": {"bank.py": bank("from .errors import Low"), "errors.py": low},
        "AC-capitals": {"Bank.py": bank("from Errors import Low"), "Errors.py": low},
        "AC-own-module": {"bank.py": bank("from kinds import Low"), "errors.py": "from kinds import Low",
                          "kinds.py": low},
        "AC-own-package": {"bank.py": bank("from kinds.low import Low"), "errors.py": "from kinds import Low",
                           "kinds/__init__.py": "from .low import Low", "kinds/low.py": low},
        "AC-star": {"bank.py": bank("from kinds import *"), "errors.py": "from kinds import *",
                    "kinds/__init__.py": low},
        "AC-circle": {"bank.py": bank("import tools\nLow = tools.Low"), "errors.py": "from tools import Low",
                      "tools.py": "import kinds", "kinds.py": f"import tools\n{low}tools.Low = Low"},
        "AC-named-like-the-folder": {"bank.py": bank(flat), "errors.py": low, "shop.py": "input()"},
        "AC-inner-folder": {"core/bank.py": bank(flat), "errors.py": low, "bank.py": "input()"},
        "WA-edited-copy": {"bank.py": bank(flat, "from rates import LIMIT", 5), "errors.py": low,
                           "rates.py": "LIMIT = 1"},
    })


def test_names_that_the_suite_also_has_at_its_top():
    reference = {"shop/cart.py": "from shop.helpers import add", "shop/helpers.py": RIGHT}
    check_class("pytest", {
        "test_cart.py": "from shop.cart import add\ndef test_add(): assert add(1, 2) == 3",
        "helpers.py": "ZERO = 0", "data/sums.txt": "3", "solution/main.py": "",
        **{f"solution/{path}": text for path, text in reference.items()},
    }, {
        "AC-copy": reference,
        "AC-flattened": {"cart.py": reference["shop/cart.py"], "helpers.py": RIGHT},
        "AC-data": {"shop/cart.py": "from shop.data.sums import add", "shop/data/sums.py": RIGHT},
        "AC-main": {"shop/cart.py": "from .main import add", "shop/main.py": RIGHT},
        "AC-flat-main": {"cart.py": "from .main import add", "main.py": RIGHT},
    })


def test_flat_javascript_is_loaded_once():
    def cart(store, added="item"):
        return f'const store = require("{store}");\nexports.add = (item) => store.push({added});'

    store = "module.exports = [];"
    check_class("node", {
        "cart.test.js": 'require("node:test")("adds", () => {\n  require("./src/cart").add(1);\n'
                        '  require("node:assert").deepEqual(require("./src/lib/store"), require("./src/data"));\n});',
        "src/data.json": "[1]", "solution/src/cart.js": cart("./lib/store"), "solution/src/lib/store.js": store,
    }, {
        "AC-flattened": {"cart.js": cart("./lib/store"), "store.js": store},
        "AC-flat": {"cart.js": cart("./store.js"), "store.js": store},
        "AC-capitals": {"Cart.js": cart("./Store"), "Store.js": store, "Cart.test.js": 'require("./Cart");'},
        "AC-capitals-in-place": {"src/Cart.js": cart("./lib/Store"), "src/lib/Store.js": store},
        "AC-own-folder": {"cart.js": cart("./mine/"), "mine/index.js": 'module.exports = require("../store");',
                          "store.js": store},
        "AC-data-folder": {"src/cart.js": cart("./data/index.js"), "src/lib/store.js": store,
                           "src/data/index.js": 'module.exports = require("../lib/store");'},
        "AC-computed": {"cart.js": cart("./store", 'require(process.cwd() + "/one.js")'), "store.js": store,
                        "one.js": "module.exports = 1;"},
        "WA-edited-copy": {"cart.js": cart("./store", 'require("./data.json")[0] - 1'), "store.js": store,
                           "data.json": "[2]"},
        "WA-flat-data": {"cart.js": cart("./store", 2), "store.js": store, "data.js": "module.exports = [2];"},
        "WA-data": {"src/cart.js": cart("./lib/store", 2), "src/lib/store.js": store,
                    "src/data.js": "module.exports = [2];"},
    })


def test_includes_in_another_folder_or_letter_case():
    def calc(header, more=""):
        return f'#include "{header}"\n{more}\nint add(int a, int b) {{ return a + b; }}\n'

    header = "#pragma once\nstruct Once {};\nint add(int, int);\n"
    students = {
        "flat": {"calc.h": header, "calc.cpp": calc("calc.h")},
        "flattened": {"calc.h": header, "calc.cpp": calc("calc/calc.h")},
        "capital-include": {"calc.h": header, "calc.cpp": calc("Calc.h", '#include "Given.h"')},
        "capital-file": {"include/Calc.h": header, "src/Calc.cpp": calc("Calc.h")},
        "own-string": {"calc.h": header, "String.h": "struct String {};", "types.h": "#error not the system's",
                       "calc.cpp": calc("calc.h", '#include "string.h"\n#include "sys/types.h"\nauto* f = &strcpy;')},
        "draft": {"lib/calc.h": header, "lib/calc.cpp": calc("calc.h"), "drafts/v1/calc.h": "#error a draft"},
        "only-backup": {"old/calc.h": header, "calc.cpp": "int add(int a, int b) { return a + b; }"},
        "own-util": {"calc.h": header, "calc.cpp": calc("calc.h"), "util.h": "#error not the library's"},
    }
    write("library/sdk/util.h", "constexpr int three = 3;")
    results = judge_class("doctest", {
        "calc_test.cpp": '#include <doctest/doctest.h>\n#include "calc/calc.h"\n#include "sdk/util.h"\n'
                         'TEST_CASE("adds") { CHECK(add(1, 2) == three); }',
        "given.h": "", "solution/include/calc/calc.h": header, "solution/src/calc.cpp": calc("calc/calc.h"),
    }, students, {"files": ["calc_test.cpp", "given.h"]}, libraries=["library"])
    assert {name: one["verdict"] for name, one in results.items()} == {
        **dict.fromkeys(students, "AC"), "only-backup": "CE"}
