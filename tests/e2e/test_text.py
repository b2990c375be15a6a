"""Names, files and docstrings that look like markup or commands stay text in every output."""

import csv
import html
import io
import json
import re

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from harness.browser import browse

NAMES = [
    "«</script><img src=x onerror=alert(1)><!--»",
    "«` **b** [l](x) | @octocat #1»",
    "«@octocat»",
    "«x\n::error::y ##[error]z %0A»",
    "«=cmd()»",
    "«\x1b[2J»",
]
FILE = "=A/@a,b%.lean"
MODULE = "«=A».«@a,b%»"


@pytest.fixture(scope="module")
def project(make_once):
    text = "".join(
        f"/-- {name} -/ theorem {name} : {n} = {n} + 1 := sorry\n" for n, name in enumerate(NAMES)
    )
    text += 'theorem restated : "{}" ≠ "" := by decide\n'
    project = make_once(
        {"A.lean": f"import {MODULE}", FILE: text.splitlines()[-1].format("<b>@octocat")}
    ).commit()
    project.write(FILE, text.replace("{}", "<i>`@octocat"))
    return project.build()


def review(project, form):
    return project.cli("review", MODULE, "--base", "main", "--format", form).stdout


def test_json_and_sarif_keep_every_character(project):
    assert project.scores(MODULE).keys() == {*NAMES, "restated"}
    results = json.loads(review(project, "sarif"))["runs"][0]["results"]
    assert [r["partialFingerprints"]["declaration/v1"] for r in results] == [
        *NAMES,
        *NAMES,
        "restated",
    ]
    assert not any(re.search(r"(?<!\\)\[", result["message"]["text"]) for result in results)


def test_a_terminal_and_a_runner_get_no_commands(project):
    tables = [review(project, "table"), project.cli("score", MODULE).stdout]
    tables += [project.cli("explain", name, MODULE).stdout for name in NAMES]
    for text in tables:
        assert not re.search(r"\x1b|^\s*::|##\[", text, re.MULTILINE)
    annotations = review(project, "github")
    assert not re.search(r"\x1b|##\[", annotations)
    heads = re.findall(r"^\s*::(\w+)(?: file=(.*?),)?", annotations, re.MULTILINE)
    assert heads == [(level, "=A/@a%2Cb%25.lean") for level in ["warning"] * 10 + ["notice"]]


def test_a_spreadsheet_gets_no_formula(project):
    rows = list(csv.reader(io.StringIO(project.cli("score", MODULE, "--format", "csv").stdout)))
    assert [row[2] for row in rows[1:]] == [f"'{FILE}"] * 7
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)


def test_markdown_holds_them_as_code(project):
    page = MarkdownIt("commonmark").enable("table").render(review(project, "markdown"))
    code = re.findall(r"<code>(.*?)</code>", page)
    assert set(NAMES[:3]) <= set(map(html.unescape, code))
    assert not any("<" in piece for piece in code)
    assert not re.search(r"@|#1|<img|<a |<strong|<!--", re.sub(r"<code>.*?</code>", "", page))
    assert page.count("<td") == 10 * 7


def test_the_report_holds_them_as_text(project):
    project.cli("report", MODULE)
    with browse() as page:
        page.goto((project.root / "interesting.html").as_uri())
        assert set(page.locator("#rows .name").all_text_contents()) == {*NAMES, "restated"}
        page.get_by_role("button", name=NAMES[0]).first.click()
        expect(page.locator("#facts h3")).to_contain_text(NAMES[0])
        expect(page.locator("#distribution svg")).to_be_visible()
        expect(page.locator("img, i")).to_have_count(0)
