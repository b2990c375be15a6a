"""Significance, and `highlights`."""

import pytest


def steps(count):
    return "by" + "\n  skip" * (count - 1) + "\n  simp\n"


MAIN = f"""/-!
# Sums

## Main results

* `big` and `A.gone`: about `n`, and like `was_removed`.
* `other`

### More of them

- `also_gone`

## Notes

* `not_listed`
-/
namespace A
def P (_ : Nat) := True
private theorem start : True := {steps(20)}
theorem middleAux : True ∧ True := by
  have := start
  simp
theorem big (n : Nat) {{m : Nat}} : n + 0 = n ∧ m = m := by
  have := middleAux
  have := start
  simp
theorem big_zero : 0 + 0 = 0 := (big 0 (m := 0)).1
theorem big' : 1 + 0 = 1 := {steps(2)}
theorem other : "-/" = "-/" := {steps(9)}
end A
"""


@pytest.fixture(scope="module")
def project(make_once):
    return make_once({"A.lean": MAIN}).build()


def test_the_formula(project):
    explained = project.json("explain", "A.big")
    middle = 2 + 0.8 * 20 / 2
    work, depth = 3 + 0.8 * 20 / 2 + 0.8 * middle, 3 + 2 + 20
    flags = {"statement_length": 39, "namesake": True, "helper": True, "auxiliary": False}
    parts = {"work": pytest.approx(work), "depth": depth, "module_theorems": 6} | flags
    assert explained["significance"] == parts
    value = 2 * 2 / 3 * (work**2 * depth) ** (1 / 3) / 6**0.5
    assert explained["theorem"]["significance"] == pytest.approx(value)
    assert f"Significance = {value:.2f}" in project.cli("explain", "A.big").stdout
    assert next(iter(project.scores("--sort", "significance"))) == "A.big"


def test_helpers_yield_and_variants_share_a_place(project):
    theorems = project.json("highlights")["theorems"]
    assert [t["name"] for t in theorems[:2]] == ["A.big", "A.other"]
    assert theorems[0]["variants"] == ["A.big_zero", "A.big'"]
    assert theorems[0]["statement"] == "(n : Nat) {m : Nat} : n + 0 = n ∧ m = m"
    assert project.scores()["A.big"].items() <= theorems[0].items()
    shown = project.cli("highlights", "--top", "1").stdout
    assert "(n : Nat) : n + 0 = n ∧ m = m\n      variants: A.big_zero, A.big'\n" in shown
    assert "A.other" not in shown


def test_markdown_drafts_the_section_and_names_what_is_gone(project):
    missing = project.json("highlights")["missing"]
    assert [(m["name"], m["line"]) for m in missing] == [
        ("A.gone", 6),
        ("was_removed", 6),
        ("also_gone", 11),
    ]
    draft = project.cli("highlights", "--format", "markdown").stdout
    assert draft.startswith("## Main results\n\n* `A.big`: `(n : Nat) : n + 0 = n ∧ m = m`\n")
    assert "`A.lean:6`: the existing section names `A.gone`" in draft
    assert "A.start" not in draft
    assert "-/" not in draft


def test_what_automation_finds_counts_and_docstrings_do_not(make):
    lemmas = "def f (n : Nat) := n\ndef Good (n : Nat) := n = n\n"
    lemmas += "@[simp] theorem good (n : Nat) : Good n := by" + "\n  skip" * 9 + "\n  rfl\n"
    uses = "import A.Lemmas\ntheorem found : Good 1 := by simp\n"
    uses += "/-- **The main theorem** -/\ntheorem plain : f 1 = 1 := by rfl\n"
    project = make({"A.lean": uses, "A/Lemmas.lean": lemmas}).build()
    found, plain = (project.json("explain", name) for name in ["found", "plain"])
    assert (found["theorem"]["proof_lines"], found["theorem"]["premises"]) == (1, [])
    assert found["significance"]["work"] == pytest.approx(1 + 1 + 0.8 * 10)
    assert plain["theorem"]["significance"] == pytest.approx(2**-0.5)


def test_long_statements_and_auxiliary_names_yield(make):
    names = ["plain", "auxiliary", "good_loops", "aux₂", "f.go_eq", "Internal.t", "eq_fooAux_bar"]
    text = "".join(f"theorem {name} : True := by simp\n" for name in names)
    text += f"theorem long : {'True ∧ ' * 56}(True) := by simp"
    scores = make({"A.lean": text}).build().scores()
    factors = [scores[name]["significance"] * 8**0.5 for name in [*names, "long"]]
    assert factors == pytest.approx([1, 1, 1, 0.1, 0.1, 0.1, 0.1, 200 / 400])


def test_other_packages_add_no_work(make):
    project = make(
        {"A.lean": "theorem t : Nat.gcd 2 3 * Nat.lcm 2 3 = 2 * 3 := Nat.gcd_mul_lcm 2 3"}
    )
    [theorem] = project.build().scores().values()
    assert (theorem["proof_lines"] > 100, theorem["significance"]) == (True, 1)
