"""The verbs, their formats, and what they say to bad input."""

import csv
import io
import os
import pty
import subprocess

import pytest

from harness.project import PROGRAM

TABLE = """\
   I   pct   V  own    L   S  users  utility   sig  theorem     most of V from
8.97  85.7  13    3  145  29      0        0  3.31  N.add_comm  N.s_add (6)
4.47  71.4   8    2  179  41      0        0  1.99  N.double_s  N.s_add (6)

2 of the 7 theorems of Peano. --all lists them all.
I = 100 · V / L; pct is the share of these theorems with a lower I; sig is significance.
"""


def test_table(peano):
    assert peano.cli("score", "--top", "2").stdout == TABLE


def test_lake_script(peano):
    assert peano.run("lake", "run", "interesting/score", "--top", "2").stdout == TABLE


def test_it_runs_from_a_subfolder_without_lake(peano):
    result = subprocess.run(
        [PROGRAM, "score", "--top", "2"], cwd=peano.root / ".lake", capture_output=True, text=True
    )
    assert result.stdout == TABLE


def test_json(peano):
    result = peano.json("score", "--top", "1")
    assert result["schema"] == 1
    assert result["population"] == {"targets": ["Peano"], "modules": 1, "theorems": 7}
    [best] = result["theorems"]
    assert (best["module"], best["file"], best["line"]) == ("Peano", "Peano.lean", 36)
    assert best["percentile"] == pytest.approx(600 / 7)
    assert best["carrier"] == {"name": "N.s_add", "proof_lines": 6}


def test_csv_holds_what_json_does(peano):
    rows = list(csv.DictReader(io.StringIO(peano.cli("score", "--format", "csv").stdout)))
    for row, theorem in zip(rows, peano.json("score")["theorems"], strict=True):
        assert row.keys() == theorem.keys()
        assert row["premises"].split() == theorem["premises"]
        assert float(row["interestingness"]) == theorem["interestingness"]


@pytest.mark.parametrize(
    "column",
    ["proof_lines", "own_lines", "description_length", "statement_length", "users", "utility"]
    + ["percentile", "line", "name"],
)
def test_sorting(peano, column):
    values = [theorem[column] for theorem in peano.scores("--sort", column).values()]
    assert values == sorted(values, reverse=column != "name")
    assert [t[column] for t in peano.scores("--sort", column, "--reverse").values()] == values[::-1]


@pytest.mark.parametrize("given", [[], ["--given", "Nat.dvd_trans"]])
def test_explain_adds_up(peano, given):
    result = peano.json("explain", "Nat.gcd_mul_lcm", *given)
    theorem = result["theorem"]
    assert len(result["expansion"]) > 20
    assert sum(term["cost"] for term in result["expansion"]) == theorem["proof_lines"]
    assert sum(term["cost"] for term in result["vocabulary"]) == theorem["description_length"]


def test_explain_a_private_theorem(peano):
    assert peano.cli("explain", "N.s_add", "--top", "2").stdout == (
        "N.s_add in Peano, line 27\n"
        "I = 100 · 6 / 153 = 3.92, above 57.1% of the 7 theorems of Peano\n"
        "2 users, utility 12\n"
        "\nSignificance = 0.21: ∛(work² · depth) / √n, for work 5.2, depth 6.0 and n = 7 theorems"
        " in its module\n"
        "  × 0.10, since it is private, or has an auxiliary name\n"
        "\nV = 6: the own lines of each theorem that the proof reaches, once\n"
        "step  own  V so far  theorem  cited by\n"
        "   0    5         5  N.s_add\n"
        "   1    1         6  N.add_s  N.s_add\n"
        "\nL = 153: its own length, and that of each definition that it rests on, once\n"
        "step   S  L so far  declaration  mentioned by\n"
        "   0  37        37  N.s_add\n"
        "   1  47        84  N.add        N.s_add\n"
        "      69       153  and 2 more\n"
    )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["explain", "N.add_com"], "unknown name `N.add_com`. Did you mean `N.add_comm`"),
        (["score", "--given", "z_add"], "unknown name `z_add`. Did you mean `N.z_add`"),
        (["score", "Peanno"], "unknown module `Peanno`. Did you mean `Peano`"),
        (["score", "../Peano"], "unknown module `../Peano`"),
        (["explain", "Iff.mp"], "`Iff.mp` has no score: it was generated"),
    ],
)
def test_unknown_names(peano, args, message):
    assert message in peano.error(*args)


@pytest.mark.parametrize("args", [[], ["rank"], ["score", "--top", "x"], ["score", "--sort", "x"]])
def test_wrong_usage_exits_with_2(peano, args):
    assert peano.cli(*args, status=2).stdout == ""


def test_help_has_examples(peano):
    for verb in [[], ["score"], ["explain"], ["review"], ["report"]]:
        assert "Examples:\n  lake exe interesting" in peano.cli(*verb, "--help").stdout


def test_doctor_names_the_fix(peano, make):
    healthy = peano.json("doctor")
    checks = {check["name"]: check for check in healthy["checks"]}
    assert healthy["ok"]
    assert ("kernel" in checks) == checks["toolchain"]["detail"].startswith("Lean 4.33.0,")
    report = make({"A.lean": ""}).cli("doctor", status=1).stdout
    assert "error    build      not built: `A`. Run `lake build +A`." in report
    assert "ok       endpoint   " in report


def test_upstream_can_be_given(make):
    text = "def f (n : Nat) := n.gcd n\ntheorem t (n) : f n = n := Nat.gcd_self n"
    project = make({"A.lean": text}).build()
    assert project.scores()["t"]["proof_lines"] > 1
    own = project.scores("--given-upstream")["t"]
    assert own["proof_lines"] == 1
    assert own["description_length"] == len("(n) : f n = n") + len("(n : Nat) := n.gcd n")


def test_a_folder_of_modules_that_clash(make):
    main = "theorem main : True := {}\ntheorem uses{} : True := main"
    files = {
        "A/X.lean": main.format("trivial", "X"),
        "A/Y.lean": main.format("by\n skip\n simp", "Y"),
    }
    project = make(files).build("+A.X", "+A.Y")
    scores = project.scores("A")
    assert (scores["usesX"]["proof_lines"], scores["usesY"]["proof_lines"]) == (3, 3)
    assert "Write one of `A.X:main`, `A.Y:main`" in project.error("explain", "main", "A")
    assert project.json("explain", "A.Y:main", "A")["theorem"]["own_lines"] == 2


def test_sorry_and_deprecation_are_marked(make):
    text = """theorem gap : 1 = 2 := sorry
private theorem above : 2 = 1 := gap.symm
@[deprecated gap (since := "2026-01-01")] theorem old : 1 = 1 := rfl"""
    project = make({"A.lean": text}).build()
    assert {name: t["sorry"] for name, t in project.scores().items()} == {
        "gap": True,
        "above": True,
    }
    old = project.scores("--deprecated")["old"]
    assert (old["sorry"], old["deprecated"], old["premises"]) == (False, True, [])
    assert "above [sorry]" in project.cli("score").stdout


def test_a_terminal_sees_progress(peano):
    screen, terminal = pty.openpty()
    command = [PROGRAM, "score", "Init.Data.List", "--no-cache"]
    environment = peano.environment | {"TERM": "xterm"}
    with subprocess.Popen(command, env=environment, stdout=terminal, stderr=terminal):
        seen = b""
        while b"theorems of" not in seen:
            seen += os.read(screen, 1 << 16)
    assert b"Reading modules" in seen


@pytest.mark.parametrize("order", [[], ["--reverse"], ["--sort=users"], ["--given=Nat.add_comm"]])
def test_the_top_is_the_start_of_the_whole_list(peano, order):
    whole = peano.json("score", "Init.Data.Nat", *order)
    top = peano.json("score", "Init.Data.Nat", "--top=400", *order)
    assert top == whole | {"theorems": whole["theorems"][:400]}
