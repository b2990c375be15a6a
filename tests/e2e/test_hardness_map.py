"""The page of `hardness --map`, in Chromium. Each statement copies a reference, and covers it."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from harness.browser import browse
from harness.literature import Literature
from harness.project import PROGRAM, TIMEOUT

HOSTILE = r"</script><img src=x onerror=alert(1)> $\href{https://a.test}{x}$"
FORMULA = r"$\frac{p}{q} \le 2$"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("map")

    def hardness(*args, **options):
        command = [PROGRAM, "hardness", *args]
        return subprocess.check_output(command, cwd=folder, timeout=TIMEOUT, **options)

    known = [one["statement"] for one in json.loads(hardness("--format=json"))["reference"]]
    rows = [{"id": f"copy {n}", "statement": f"{text} {FORMULA}"} for n, text in enumerate(known)]
    rows += [{"id": "again", "statement": rows[0]["statement"]}]
    rows += [{"id": HOSTILE[:37], "statement": f"{HOSTILE} bake the cake in an oven"}]
    (folder / "rows.json").write_text(json.dumps(rows))
    (folder / "proved.md").write_text(f"Some notes of mine.\n\n**Theorem 1.** {known[3]}")
    with Literature({}) as literature:
        hardness("rows.json", "--map=map.html", "--theorems=proved.md", env=literature.environment)
    return (folder / "map.html").as_uri()


@pytest.fixture
def page(address):
    with browse() as page:
        page.goto(address)
        yield page


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def title(page):
    return page.locator("#facts h2").inner_text()


def test_everything_is_drawn_listed_and_explained(page):
    for marks, count in [("#map .known", 18), ("#batch .in", 19), (".proved", 1), (".out", 0)]:
        expect(page.locator(f"{marks} > *")).to_have_count(count)
    expect(page.locator("#known tr")).to_have_count(18)
    assert page.locator("#map .labels .own", has_text="copy").count() >= 9
    expect(page.locator("#terms dt")).to_have_text(["d²", "Υ", "ceiling", "field"])
    expect(page.locator("#warnings")).to_contain_text("proved.md, line 1")


def test_a_row_marks_its_point_and_its_formula_is_typeset(page):
    page.get_by_role("button", name="copy 0").last.click()
    expect(page.locator("#listed .chosen")).to_contain_text("copy 0")
    expect(page.locator("#map .ring")).to_be_in_viewport()
    riemann = page.locator("#map .known > *").last
    assert centre(page.locator("#map .ring")) == pytest.approx(centre(riemann), abs=3)
    expect(page.locator("#facts math mfrac")).to_have_count(1)
    expect(page.locator("#facts")).not_to_contain_text("\\frac")


def test_a_users_text_stays_text(page):
    page.get_by_label("Search").fill("cake")
    page.locator("#listed button").click()
    expect(page.locator("#facts blockquote")).to_contain_text("<img src=x")
    expect(page.locator("img, [href^=https]")).to_have_count(0)


def test_each_of_several_points_at_one_place_can_be_opened(page):
    place = centre(page.locator("#map .known > *").last)
    page.mouse.move(*place)
    expect(page.locator("#map [aria-label=tip]")).to_contain_text("Riemann")
    opened = set()
    for _ in range(3):
        page.mouse.click(*place)
        opened.add(title(page))
    assert opened == {"Riemann Hypothesis", "copy 0", "again"}
    expect(page.locator("#others button")).to_have_count(2)


def test_the_keyboard_reaches_every_point(page):
    page.get_by_label("out of the field").check()
    page.keyboard.press("Tab")
    reached = set()
    for _ in range(39):
        page.keyboard.press("ArrowRight")
        reached.add(title(page))
    assert len(reached) == 18 + 20 + 1


@pytest.mark.parametrize("width", [1280, 700])
def test_a_click_far_down_the_page_shows_the_card(page, width):
    page.set_viewport_size({"width": width, "height": 600})
    page.locator("#batch .in > *").first.click(force=True)
    expect(page.locator("#facts h2")).to_be_in_viewport()


def test_back_restores_the_filters_and_the_choice(page):
    page.get_by_label("out of the field").check()
    page.get_by_label("Search").fill("copy 1")
    rows, first = page.locator("#listed tr").count(), title(page)
    page.locator("#known button").last.click()
    second = title(page)
    page.goto("about:blank")
    for chosen in [second, first]:
        page.go_back()
        expect(page.locator("#facts h2")).to_have_text(chosen)
        expect(page.get_by_label("Search")).to_have_value("copy 1")
        expect(page.locator("#listed tr")).to_have_count(rows)
        expect(page.locator(".out > *")).to_have_count(1)
    assert first != second
    assert rows < 20
