"""What `discover` promotes and invents on a binary tree, when it stops, and its page."""

import json

import pytest
from conftest import COIN
from playwright.sync_api import expect

from harness.browser import browse
from harness.project import CHECKOUT

TREE = (CHECKOUT / "bench/theories/Tree.lean").read_text()
COMMAND = ["discover", "A", "--seconds=29", "--out=run", "--offline"]


@pytest.fixture(scope="module")
def tree(make_once):
    project = make_once({"A.lean": TREE}, requires="").build()
    project.cli(*COMMAND, "--rounds=2", "--candidates=80", "--definitions=2")
    return project


@pytest.fixture(scope="module")
def run(tree):
    return json.loads((tree.root / "run/run.json").read_text())


def claims(round, *fates):
    candidates = [c for c in round["candidates"] if c["fate"] in fates]
    return {c["statement"].partition(", ")[2]: c for c in candidates}


def test_a_law_that_needs_induction_is_promoted_and_a_case_split_is_not(run):
    first = run["rounds"][0]
    assert "t.size < 2 ^ t.height" in claims(first, "promoted")
    assert "t.size = 0 ↔ t = Tree.leaf" in claims(first, "trivial")
    assert all(c["predicted_interestingness"] > 0 for c in claims(first, "promoted").values())


def test_a_new_definition_counts_in_l_and_the_file_compiles(tree, run, make):
    first, second = run["rounds"]
    assert (run["format"], "definitions" in first) == (2, False)
    assert [d["kind"] for d in second["definitions"]] == ["iterate", "sum"]
    text = (tree.root / "run/Discovered.lean").read_text()
    for definition in second["definitions"]:
        assert (definition["declaration"] in text) == definition["kept"]
    project = make({"Discovered.lean": text, "A.lean": TREE}, requires="")
    assert "warning" not in project.run("lake", "build").stdout
    given = [f"--given={c['name']}" for c in claims(first, "promoted", "lemma").values()]
    scores = project.scores("Discovered", "--given-upstream", *given)
    names = [d["name"].rpartition(".")[2] for d in second["definitions"]]
    about = [
        candidate
        for claim, candidate in claims(second, "promoted").items()
        if any(name in claim for name in names)
    ]
    assert about
    for candidate in about:
        real, recorded = scores[candidate["name"]], candidate["scores"]
        assert real["description_length"] == recorded["description_length"]
        assert real["description_length"] > real["statement_length"]
        assert real["proof_lines"] >= recorded["proof_lines"]
    [judged] = tree.json("judge", "run", "--offline")["runs"]
    assert {c["name"] for c in about} <= {t["name"] for t in judged["theorems"]}


def test_the_page_lists_each_candidate_once_and_copies_a_theorem(tree, run, make):
    statements = {c["statement"] for round in run["rounds"] for c in round["candidates"]}
    assert len(statements) < sum(len(round["candidates"]) for round in run["rounds"])
    last = max(claims(run["rounds"][1], "promoted").values(), key=lambda c: len(c["statement"]))
    with browse(height=500) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto((tree.root / "run/discovery.html").as_uri())
        expect(page.locator("#fates tfoot td").last).to_have_text(str(len(statements)))
        trivial = page.locator("#candidates details[data-fate=trivial]")
        expect(trivial.locator("summary")).to_contain_text("with no induction")
        trivial.locator("summary").click()
        count = page.locator("#fates tr[data-fate=trivial] td").last.inner_text()
        expect(trivial.locator("li")).to_have_count(int(count))

        def search(text):
            page.evaluate("scrollTo(0, 0)")
            page.fill("#search", text)
            page.press("#search", "Enter")
            expect(page.locator("#facts h3")).to_be_in_viewport()
            return page.locator("#facts h3 bdi").inner_text()

        assert search("size_lt") == "Tree.size_lt_pow_two_height"
        lines = claims(run["rounds"][0], "promoted")["t.size < 2 ^ t.height"]["scores"]
        shown = page.locator("#figures").inner_text()
        assert shown.startswith(f"Total I = {lines['total_interestingness']:.2f} (V = ")
        assert search(last["name"].rpartition(".")[2]) == last["name"]
        page.click("#copy")
        expect(page.locator("#copied")).to_have_text("Copied.")
        copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith(last["proof"]["declaration"] + "\n")
    make({"Copied.lean": copied, "A.lean": TREE}, requires="").build()


# No context can be about these definitions.
NOT_FUNCTIONS = """def Coin.lucky : Coin := heads
instance : Inhabited Coin := ⟨.heads⟩
structure Toss where
  result : Coin
"""


def test_an_exhausted_theory_stops_and_says_so(make):
    project = make({"A.lean": COIN + NOT_FUNCTIONS}, requires="").build()
    command = [*COMMAND, "--rounds=9", "--definitions=0", "--format=json"]
    result = project.cli(*command)
    assert "the theory is exhausted" in result.stderr
    answer, stored = json.loads(result.stdout), (project.root / "run/run.json").read_text()
    assert (answer["exhausted"], answer["theorems"]) == (True, [])
    assert len(json.loads(stored)["rounds"]) < 9
    assert "the theory is exhausted" in project.cli(*command).stderr
    assert (project.root / "run/run.json").read_text() == stored


def test_a_theory_is_not_exhausted_while_a_function_has_been_in_no_context(make):
    text = "inductive Single | only\n" + "".join(f"def f{n} (a : Single) := a\n" for n in range(20))
    project = make({"A.lean": text}, requires="").build()
    options = ["--rounds=2", "--definitions=0", "--premises=1", "--candidates=4", "--format=json"]
    answer = json.loads(project.cli(*COMMAND, *options).stdout)
    rounds = json.loads((project.root / "run/run.json").read_text())["rounds"]
    assert not claims(rounds[1], "promoted", "proved", "lemma", "unproved")
    assert not answer["exhausted"]
