"""`report`, in Chromium."""

import json
import re
from bisect import bisect_left, bisect_right
from statistics import correlation

import pytest
from playwright.sync_api import expect

from harness.browser import browse


@pytest.fixture
def page():
    with browse() as page:
        yield page


@pytest.fixture(scope="module")
def init(peano, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "init.html"
    peano.cli("report", "Init", "--out", str(path))
    return path


@pytest.fixture(scope="module")
def theorems(peano):
    return peano.json("score", "Init")["theorems"]


def show(project, page, *args):
    project.cli("report", "--out", ".lake/report.html", *args)
    page.goto((project.root / ".lake/report.html").as_uri())


def names(page):
    return page.locator("#rows .name")


def data(path):
    return re.search(r'id="data">\s*(.*?)\s*</script>', path.read_text())[1]


def test_search_sort_and_filter(init, theorems, page):
    page.goto(init.as_uri())
    expect(names(page).first).to_have_text(max(theorems, key=lambda t: t["significance"])["name"])
    page.get_by_role("button", name="I", exact=True).click()
    expect(names(page)).to_have_text([t["name"] for t in theorems[:17]])
    page.get_by_role("button", name="users", exact=True).click()
    expect(names(page).first).to_have_text(max(theorems, key=lambda t: t["users"])["name"])
    page.get_by_label("Search").fill("GCD_mul_lcm data.nat")
    page.get_by_label("Kind").select_option("used")
    found = [
        t for t in theorems if "gcd_mul_lcm" in t["name"] and ".Nat" in t["module"] and t["users"]
    ]
    expect(names(page)).to_have_count(len(found))
    source = "https://github.com/leanprover/lean4/blob/v4.33.0/src/Init/Data/Nat/Lcm.lean"
    source += f"#L{found[0]['line']}"
    expect(page.locator("#rows a").first).to_have_attribute("href", source)
    page.get_by_label("Area").select_option(label="Init.Data.List")
    expect(page.locator("#tally")).to_have_text("0 theorems")


def test_variants_fold_unless_they_are_asked_for(make, page):
    text = "theorem deep : True := by" + "\n  skip" * 30 + "\n  simp\n"
    text += "theorem c : True := deep\ntheorem deep_two : True := deep\n"
    text += "theorem own : True := by" + "\n  skip" * 5 + "\n  exact deep\n"
    show(make({"A.lean": text}).build(), page)
    expect(names(page)).to_have_text(["deep", "own"])
    page.get_by_role("button", name="2 variants").click()
    expect(names(page)).to_have_text(["deep", "c", "deep_two", "own"])
    page.get_by_role("button", name="2 variants").click()
    page.get_by_label("Search").fill("deep")
    expect(names(page)).to_have_text(["deep", "deep_two"])


def test_the_address_keeps_the_view(init, page):
    page.goto(init.as_uri())
    page.get_by_label("Search").fill("gcd")
    page.get_by_label("Area").select_option(label="Init.Data.Nat")
    page.get_by_role("button", name="users", exact=True).click()
    page.locator("#scroller").evaluate("scroller => scroller.scrollTop = 2000")
    page.wait_for_timeout(100)
    name = names(page).nth(5).inner_text()
    names(page).nth(5).click()
    page.get_by_label("Kind").select_option("long")
    page.go_back()
    expect(page.get_by_label("Kind")).to_have_value("all")
    page.go_forward()
    page.get_by_label("Kind").select_option("all")
    address, tally = page.url, page.locator("#tally").inner_text()
    page.goto("about:blank")
    page.goto(address)
    expect(page.get_by_label("Search")).to_have_value("gcd")
    expect(page.locator("#tally")).to_have_text(tally)
    expect(page.locator("[aria-sort]")).to_have_text("users")
    expect(page.locator("#rows .chosen .name")).to_have_text(name)
    expect(page.locator("#facts h3")).to_be_in_viewport()
    page.goto(f"{init.as_uri()}#theorem=Nowhere:nothing")
    expect(page.get_by_role("alert")).to_have_text("This report has no theorem Nowhere:nothing.")
    expect(page.locator("#graph")).to_be_hidden()


def test_the_keyboard_keeps_its_place(init, theorems, page):
    page.goto(f"{init.as_uri()}#sort=interestingness")
    names(page).first.focus()
    for key in ["PageDown", "PageDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#facts h3")).to_have_text(theorems[33]["name"])
    expect(page.locator(":focus")).to_have_text(theorems[33]["name"])


def test_a_click_on_a_hexagon_opens_the_theorem_of_its_tip(init, page):
    page.goto(init.as_uri())
    for index in [3, 200]:
        page.reload()
        hexagon = page.locator("#utility [aria-label=dot] > *").nth(index)
        hexagon.hover(force=True)
        expect(tip := page.locator("#utility [aria-label=tip]")).to_contain_text("utility")
        name = re.search(r"(?:such as|theorem:)\W*?…?([\w.'?!]+?)\W*I ", tip.text_content())[1]
        hexagon.click(force=True)
        expect(page.locator("#facts h3")).to_contain_text(name)


def test_the_premise_graph_follows_a_click(peano, page):
    show(peano, page)
    names(page).get_by_text("N.add_comm").click()
    boxes = page.locator("#graph g > title")
    expect(boxes).to_have_text(["N.add_comm", "N.s_add", "N.z_add", "N.add_z", "N.add_s"])
    expect(page.locator("#graph path")).to_have_count(6)
    page.locator("#graph g", has_text="N.s_add").click()
    expect(boxes).to_have_text(["N.s_add", "N.add_s"])
    page.reload()
    expect(page.locator("#facts pre")).to_have_text("(a b : N) : add (s a) b = s (add a b)")
    expect(page.locator("#facts")).to_contain_text("V = 6 (5 own) · L = 153 (37 own) · 2 users")


def ranks(values):
    ordered = sorted(values)
    return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]


def test_the_plots(init, theorems, page):
    page.goto(init.as_uri())
    used = [t for t in theorems if t["users"]]
    utility, users, score = (
        ranks([t[c] for t in used]) for c in ["utility", "users", "interestingness"]
    )
    report = json.loads(data(init))
    assert report["correlations"] == pytest.approx(
        [correlation(utility, score), correlation(users, score)]
    )
    expect(page.locator("#correlations")).to_contain_text(
        f"{report['correlations'][0]:.2f} for utility"
    )
    assert sum(bin["count"] for bin in report["histogram"]) == len(theorems)
    expect(page.locator("#distribution .example")).to_contain_text([theorems[0]["name"]])
    expect(page.locator("#areas svg")).to_contain_text("Init.Data.List")
    expect(page.locator("#matrix [aria-label=cell] rect")).to_have_count(12 * 12)
    assert page.locator("#utility [aria-label=dot] > *").count() > 100


def test_the_matrix_gives_one_area_to_another(make):
    base = "theorem base{} : True := by" + "\n  skip" * 9 + "\n  simp\n"
    uses = (
        "theorem use{} : True := by\n"
        + "".join(f"  have := base{n}\n" for n in range(8))
        + "  simp\n"
    )
    files = {"A.lean": "import A.Use", "A/Base.lean": "".join(map(base.format, range(8)))}
    files["A/Use.lean"] = "import A.Base\n" + "".join(map(uses.format, range(8)))
    project = make(files).build()
    project.cli("report")
    report = json.loads(data(project.root / "interesting.html"))
    ratios = {
        (report["areas"][c["row"]], report["areas"][c["column"]]): c["ratio"]
        for c in report["matrix"]
    }
    # Of the eight lemmas of ten lines, two are held out from what is given.
    assert ratios["A.Use", "A.Base"] == pytest.approx((9 + 20) / (9 + 80))
    assert ratios["A.Use", "A.Use"] == ratios["A.Base", "A.Use"] == 1


def test_light_and_dark(peano, page):
    page.emulate_media(color_scheme="dark")
    show(peano, page)
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 24)")
    page.get_by_role("button", name="Light / dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")


def test_the_last_of_600_000_rows_can_be_reached(init, theorems, page, tmp_path):
    report, copies = json.loads(data(init)), 600_000 // len(theorems) + 1
    report["theorems"] = {field: column * copies for field, column in report["theorems"].items()}
    report["theorems"]["statement"], report["ranked"] = [], len(theorems) * copies
    (tmp_path / "large.html").write_text(init.read_text().replace(data(init), json.dumps(report)))
    page.goto((tmp_path / "large.html").as_uri(), timeout=120_000)
    page.get_by_label("Fold variants").uncheck()
    page.locator("#scroller").evaluate("scroller => scroller.scrollTop = scroller.scrollHeight")
    expect(page.locator("#rows > *").last).to_contain_text(f"{report['ranked']:,}")
    expect(page.locator("#rows > *").last).to_be_in_viewport(ratio=0.9)
    assert names(page).count() <= 17


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("", []),
        ("theorem t : True := trivial", []),
        ("theorem t : True := sorry", ["--given", "t"]),
    ],
)
def test_a_library_with_next_to_nothing(make, page, text, args):
    show(make({"A.lean": text}).build(), page, *args)
    expect(names(page)).to_have_count(len(text.splitlines()))
    expect(page.locator("#utility")).to_contain_text("No theorem")


def test_the_keyboard_chooses_in_the_plots(peano, page):
    show(peano, page)
    page.locator("#utility svg").focus()
    reached = set()
    for _ in range(dots := page.locator("#utility [aria-label=dot] > *").count()):
        page.keyboard.press("ArrowDown")
        reached.add(name := page.locator("#facts h3").inner_text())
        expect(page.locator("#utility .note")).to_contain_text(name)
    assert len(reached) == dots > 2
    expect(page.locator("#utility .ring")).to_be_in_viewport()
    example = page.locator("#distribution .example text").first
    example.press("Enter")
    expect(page.locator("#facts h3")).to_have_text(example.text_content().split()[0])
