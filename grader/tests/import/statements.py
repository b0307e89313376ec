"""Made-up statements in the sites' forms, and importing them."""

import html

from harness import grader, write


def programmers_page(header, *rows):
    def row(tag, cells):
        return "<tr>\n" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>\n" for cell in cells) + "</tr>\n"

    return ("# [level 1] 지어낸 문제 - 1 \n\n### 문제 설명\n\n<h5>입출력 예</h5>\n"
            f'<table class="table">\n<thead>{row("th", header)}</thead>\n'
            f'<tbody>{"".join(row("td", cells) for cells in rows)}</tbody>\n</table>\n')


def leetcode_page(*examples, text=""):
    page = f'<h2><a href="https://example.com/">7. Made Up</a></h2><h3>Easy</h3><hr><p>{text}</p>\n'
    for number, (given, wanted) in enumerate(examples, 1):
        page += (f"\n<p><strong>Example {number}:</strong></p>\n\n<pre><strong>Input:</strong> {html.escape(given)}\n"
                 f"<strong>Output:</strong> {html.escape(wanted)}\n</pre>\n")
    return page


def write_imported(page, source=None):
    """Writes the suite to imported.json. `source` is a file's name and text."""
    signature = ["--signature", write(*source)] if source else []
    run = grader("import", write("README.md", page), *signature, "--out=-")
    assert run.returncode == 0, run.stderr
    write("imported.json", run.stdout)


def java(*declarations, name="Solution"):
    return "Solution.java", f"class {name} {{\n" + "".join(f"    public {line} {{}}\n" for line in declarations) + "}"
