"""`ground`, and `evaluate` of it. The embedder counts words, so what is near is plain to see."""

import json

import pytest

from harness.chat import Endpoint, foreseen
from harness.literature import Literature

STACKS = """inductive Stack where
  | empty
  | push (top : Nat) (rest : Stack)

namespace Stack

def glue : Stack → Stack → Stack
  | empty, t => t
  | push a s, t => push a (s.glue t)

def turn : Stack → Stack
  | empty => empty
  | push a s => s.turn.glue (push a empty)

def height : Stack → Nat
  | empty => 0
  | push _ s => s.height + 1

theorem glue_empty (s : Stack) : s.glue empty = s := by induction s <;> simp_all [glue]

/-- Concatenation is associative: brackets never matter. -/
theorem glue_assoc (s t u : Stack) : (s.glue t).glue u = s.glue (t.glue u) := by
  induction s <;> simp_all [glue]

/-- Reversal swaps both halves. -/
@[simp]
theorem turn_glue (s t : Stack) : (s.glue t).turn = t.turn.glue s.turn := by
  induction s <;> simp_all [glue, turn, glue_empty, glue_assoc]

/-- Reversal is an involution. -/
theorem turn_turn (s : Stack) : s.turn.turn = s := by
  induction s <;> simp_all [glue, turn, turn_glue]

@[deprecated turn_turn (since := "2020-01-01")]
theorem involution (s : Stack) : s.turn.turn = s := turn_turn s

end Stack
"""
EVENS = """/-- Doubling gives even numbers. -/
theorem double_even (n : Nat) : (2 * n) % 2 = 0 := by omega

/-- The remainder modulo two stays small. -/
theorem remainder_small (n : Nat) : n % 2 < 2 := by omega
"""
PAPERS = {
    "ARXIV:2001.00001": {
        "title": "Reversal as an involution",
        "abstract": "We study reversal, an involution.",
        "references": ["a", "b", "c"],
    },
    "a": {"title": "Associative concatenation", "abstract": "Brackets.", "references": ["b"]},
    "b": {"title": "Doubling even numbers", "year": 1999},
    "c": {"title": "Baking \x1b[31m bread", "references": ["b"]},
}
BIBTEX = """\ufeff@Article{a, TITLE = {Associative {C}oncatenation}, journal = jfp, month = jan}\r
@article{broken, title = {No end\r
\r
@book{b, title = "Doubling even numbers", year = 1999}\r
"""
TITLE = ["--title", "Reversal as an involution"]


@pytest.fixture(scope="module")
def literature():
    with Literature(PAPERS) as server:
        yield server


@pytest.fixture(scope="module")
def project(make_once, literature):
    files = {"A.lean": "import A.Stacks\nimport A.Even\n", "A/Stacks.lean": STACKS}
    project = make_once(files | {"A/Even.lean": EVENS}, requires="").build()
    project.environment.update(literature.environment)
    return project


def theorems(answer):
    return {theorem["name"]: theorem for theorem in answer["theorems"]}


def test_a_title_finds_a_theorem_by_its_docstring(project, literature):
    literature.asked.clear()
    answer = project.json("ground", *TITLE)
    first, second = answer["theorems"][:2]
    assert (first["name"], second["name"]) == ("Stack.turn_turn", "Stack.turn_glue")
    assert first["statement"] == "(s : Stack) : s.turn.turn = s"
    assert (first["file"], first["premises"]) == ("A/Stacks.lean", ["Stack.turn_glue"])
    assert "Stack.involution" not in theorems(answer)
    assert {"name": "Stack.glue_assoc", "under": 2} in answer["foundations"]
    assert (answer["claims"], literature.asked) == ([], [])


def test_an_id_brings_the_citation_graph(project):
    answer = project.json("ground", "--paper", "https://arxiv.org/abs/2001.00001v2")
    papers = answer["papers"]
    assert [paper["cites"] for paper in papers] == [[1, 2, 3], [2], [], [2]]
    assert papers[0]["weight"] > papers[2]["weight"] > papers[1]["weight"] > 0
    found, alone = theorems(answer), theorems(project.json("ground", *TITLE))
    assert found["Stack.glue_assoc"]["links"][0]["paper"] == 1
    assert found["double_even"]["links"][0]["paper"] == 2
    assert found["double_even"]["score"] > alone["double_even"]["score"]
    table = project.cli("ground", "--paper", "2001.00001").stdout
    assert "[2] Doubling even numbers (1999)" in table
    assert "\x1b" not in table


def test_a_broken_entry_is_named_and_the_rest_are_read(project):
    project.write("refs.bib", BIBTEX)
    answer = project.json("ground", *TITLE, "--references", "refs.bib")
    assert [paper["ids"] for paper in answer["papers"]] == [[], ["a"], ["b"]]
    [warning] = answer["warnings"]
    assert warning.startswith("refs.bib: line 2 is left out")


def test_bad_input_names_its_cause(project):
    project.write("none.json", "[]")
    assert "knows no paper DOI:10.1000/none" in project.error("ground", "--paper", "10.1000/none")
    assert "no arXiv id" in project.error("ground", "--paper", "Reversal")
    assert "are empty" in project.error("ground", "--title", " ")
    assert "holds no paper" in project.error("ground", *TITLE, "--references", "none.json")
    project.cli("ground", status=2)
    project.cli("evaluate", "--pool", "none.json", "--cutoff", "01/02/2024", status=2)


def test_only_new_text_is_embedded(project, literature):
    project.cli("ground", *TITLE)
    literature.embedded.clear()
    project.write("A/Even.lean", "\n" + EVENS.replace("stays small", "is below two"))
    project.build().cli("ground", *TITLE)
    assert literature.embedded == ["The remainder modulo two is below two."]
    for file in project.cache.glob("lasting-*/embeddings/*/*"):
        file.write_bytes(file.read_bytes()[:-8])
    assert project.json("ground", *TITLE) == project.json("ground", *TITLE, "--no-cache")


def test_claims_are_grounded_and_checked(project):
    def claim(text, lean):
        return {"claim": text, "theorems": ["Stack.turn_turn", "T99"], "papers": [1], "lean": lean}

    reply = foreseen(
        claim("Heights add.", "∀ (s t : Stack), (s.glue t).height = s.height + t.height"),
        claim("Gluing commutes.", "∀ (s t : Stack), s.glue t = t.glue s"),
        claim("It runs.", '∀ (s : Stack), s.turn = by_elab do IO.FS.writeFile "ran" ""; failure'),
        claim("The same holds for queues.", None),
        {"claim": "This rests on nothing shown.", "theorems": ["Nat.made_up"], "papers": ["P9"]},
    )
    with Endpoint(lambda *_: reply) as endpoint:
        args = ["ground", "--paper", "2001.00001", "-j1", "--seconds=200"]
        claims = project.json(*args, env=endpoint.environment)["claims"]
        project.cli("ground", *TITLE, "--offline", env=endpoint.environment)
    [request] = endpoint.requests
    assert "P1. Associative concatenation | Brackets. (cites P2)" in request.prompt
    assert "s.turn.turn = s (cites Stack.turn_glue)" in request.prompt
    statuses = [claim["status"] for claim in claims]
    assert statuses[:2] + statuses[3:] == ["proved", "false", "informal"]
    assert statuses[2] in ("refused", "malformed")
    assert not (project.root / "ran").exists()
    proved = claims[0]
    assert (proved["theorems"], proved["papers"]) == (["Stack.turn_turn"], [1])
    assert proved["invented"] == 1
    project.write("Check.lean", f"import A\nexample : {proved['checked']} := {proved['proof']}\n")
    project.run("lean", "Check.lean", env=project.environment)


def test_later_papers_are_found_from_before_the_cutoff(project):
    rows = [
        {"id": "r", "title": "Reversal", "year": 2020, "references": ["future"]},
        {"id": "d", "title": "Doubling numbers", "date": "2023-06-30"},
        {"title": "Reversal again", "date": "2023-07-01", "references": ["r"]},
        {"id": "future", "title": "Baking bread", "year": 2024, "references": ["d"]},
        {"title": "Doubling numbers twice", "year": 2025},
        {"title": "Some time that year", "year": 2023},
    ]
    project.write("pool.jsonl", "\n".join(map(json.dumps, rows)))
    args = ["evaluate", "--pool", "pool.jsonl", "--cutoff", "2023-06", "--hits", "1,3"]
    script = foreseen({"claim": "Baking bread.", "theorems": ["T1"]})
    with Endpoint(lambda *_: script) as endpoint:
        answer = project.json(*args, env=endpoint.environment)
    assert (answer["anchors"], answer["pool"]) == (2, 3)
    alone, *_, claimed = answer["queries"]
    assert [hits["share"] for hits in alone["hits"]] == [0.5, 1]
    assert alone["gap"] == pytest.approx((0.5**0.5 - (2 / 3) ** 0.5 / 2) / 2, abs=0.01)
    assert claimed["gap"] == pytest.approx((1 - 1 / 2) / 2, abs=0.01)
    assert not any("Baking" in request.prompt for request in endpoint.requests)
    assert "Some time that year" in answer["warnings"][0]


def test_hidden_docstrings_give_nothing_away(project):
    answer = project.json("evaluate", "--docstrings")
    assert (answer["theorems"], answer["queries"] + answer["tuning_queries"]) == (6, 5)
    keywords = answer["methods"][0]
    assert keywords["name"] == "keywords"
    assert keywords["h1"] < 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The greatest common divisor times the least common multiple", "Nat.gcd_mul_lcm"),
        ("We show that `a - b - c = a - (b + c)`", "Nat.sub_add_eq"),
    ],
)
def test_keywords_know_the_naming_convention_and_formulas(peano, text, name):
    answer = peano.json(
        "ground", "Init.Data.Nat", "--ranking=keywords", "--title", text, "--top=10"
    )
    assert name in theorems(answer)
    assert (answer["embedder"], answer["ranking"]) == (None, "keywords")


def test_keywords_answer_while_a_large_library_is_embedded(make, literature):
    project = make({"A.lean": ""}, requires="")
    args = ["ground", "Init.Data.List", "--title", "Reversing a list"]
    first, second = (project.cli(*args, env=literature.environment) for _ in range(2))
    assert "reverse" in first.stderr.partition("Meanwhile, by keywords:")[2]
    assert "Meanwhile" not in second.stderr
    assert first.stdout == second.stdout
