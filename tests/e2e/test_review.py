"""`review` over real git histories."""

import json

import pytest

from harness.project import Project

BASE = """namespace A
def dbl (n : Nat) := n + n
def rev : List α → List α
  | [] => []
  | a :: l => rev l ++ [a]

theorem dbl_add (a b : Nat) : dbl (a + b) = dbl a + dbl b := by
  unfold dbl
  omega

theorem dbl_le {a b : Nat} (h : a ≤ b) (_ : 0 < a) : dbl a ≤ dbl b := by
  unfold dbl
  omega

theorem dbl_eq_zero (a : Nat) : dbl a = 0 ↔ a = 0 := by simp [dbl]

/-- The first docstring. -/
theorem dbl_pos (a : Nat) (h : 0 < a) : 0 < dbl a := by
  simp [dbl]; omega

theorem dbl_ne (a : Nat) (h : 1 < a) : dbl a ≠ 0 := Nat.ne_of_gt (dbl_pos a (by omega))
theorem dbl_five : dbl 5 ≠ 0 ∧ True := ⟨dbl_ne 5 (by omega), trivial⟩

section
variable (l : List α) (x : α)
theorem rev_cons : rev (x :: l) = rev l ++ [x] := rfl
end

theorem leaves : dbl 2 = 4 := rfl
theorem old_name : dbl 3 = 6 := rfl
instance : Nonempty (Fin (dbl 1)) := ⟨⟨0, by decide⟩⟩
end A
"""

NEW = """import A.Base
namespace A
theorem rev_append (l r : List α) : rev (l ++ r) = rev r ++ rev l := by
  induction l with
  | nil => simp [rev]
  | cons a l ih => simp [rev_cons, ih]

private theorem helper (l : List α) : rev (rev l) = l := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    rw [rev_cons, rev_append, ih]
    rfl

theorem rev_inj {l r : List α} (h : rev l = rev r) : l = r := by
  rw [← helper l, h, helper]

theorem renamed (x y : Nat) : dbl (x + y) = dbl x + dbl y := by simp [dbl]; omega
theorem reordered (y x : Nat) (_ : 0 < x) (h : x ≤ y) : dbl x ≤ dbl y := by simp [dbl]; omega
theorem flipped (x y : Nat) : dbl x + dbl y = dbl (x + y) := by simp [dbl]; omega
theorem flipped_iff (n : Nat) : 0 = n ↔ dbl n = 0 := by simp [dbl]; omega
theorem from_core (p q : Nat) : q.gcd p = p.gcd q := by grind
theorem special (a : Nat) : dbl (a + 1) = dbl a + dbl 1 := dbl_add a 1
theorem merely_low : dbl 7 = 14 := rfl
theorem not_quite {a b : Nat} (h : a ≤ b) (_ : 0 < b) : dbl a ≤ dbl b := by simp [dbl]; omega
private theorem lonely : dbl 8 = 16 := rfl
@[simp] private theorem found_by_simp : dbl 9 = 18 := rfl
private theorem in_definition : 0 < dbl 10 := by decide
def first : Fin (dbl 10) := ⟨0, in_definition⟩
theorem on_new_proof : dbl 1 ≠ 0 ∧ True := by simp [dbl_eq_zero 1]
theorem gap (n : Nat) : dbl n ≠ 1 := sorry
theorem above_gap : dbl 4 ≠ 1 ∧ True := ⟨gap 4, trivial⟩
end A
"""


def replaced(text, *pairs):
    for old, new in pairs:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def branch(make_once):
    project = make_once({"A.lean": "import A.Base", "A/Base.lean": BASE}).commit()
    project.git("switch", "-c", "topic")
    edits = [
        ("(h : 0 < a) : 0 < dbl a", "(h : a ≠ 0) : 0 < dbl a"),
        ("↔ a = 0 := by simp [dbl]", "↔ a = 0 := by unfold dbl; omega"),
        ("theorem leaves : dbl 2 = 4 := rfl\n", ""),
        ("old_name", "new_name"),
    ]
    project.write("A/Base.lean", replaced(BASE, *edits))
    project.commit().git("switch", "main")
    # What the base gains after the branch has left it is not something that the branch removes.
    project.write("A/Base.lean", BASE + "theorem later : 1 = 1 := rfl\n")
    project.commit().git("switch", "topic")
    project.write("A.lean", "import A.New")
    project.write("A/New.lean", NEW)
    return project.build()


@pytest.fixture(scope="module")
def review(branch):
    return branch.json("review", "--base", "main")


def findings(review, kind):
    return {f["name"]: f for f in review["findings"] if f["kind"] == kind}


def test_added_changed_and_removed(review):
    theorems = {t["name"]: t for t in review["theorems"]}
    changed = {n: t["statement_changed"] for n, t in theorems.items() if t["status"] == "changed"}
    assert changed == {"A.dbl_pos": True, "A.dbl_eq_zero": False}
    assert len(theorems) - len(changed) == NEW.count("theorem ") + 1
    assert review["removed"] == ["A.leaves", "A.old_name"]
    assert theorems["A.new_name"]["renamed_from"] == "A.old_name"


def test_both_scores(branch, review):
    scores = branch.scores()
    for theorem in review["theorems"]:
        assert scores[theorem["name"]].items() <= theorem.items()
    best = review["theorems"][0]
    assert (best["name"], best["proof_lines"]) == ("A.helper", 5 + 3 + 1)
    length = len("(l : List α) : rev (rev l) = l")
    assert best["given_base"] == {
        "proof_lines": 5 + 3,
        "description_length": length,
        "interestingness": pytest.approx(800 / length),
    }


def test_a_new_proof_of_an_old_statement_is_paid_for_once(review):
    lines = {t["name"]: t["given_base"]["proof_lines"] for t in review["theorems"]}
    assert (lines["A.dbl_eq_zero"], lines["A.on_new_proof"]) == (1, 1)


def test_duplicates(review):
    duplicates = {
        "A.renamed": "A.dbl_add",
        "A.reordered": "A.dbl_le",
        "A.flipped": "A.dbl_add",
        "A.flipped_iff": "A.dbl_eq_zero",
        "A.from_core": "Nat.gcd_comm",
    }
    assert {n: f["of"]["name"] for n, f in findings(review, "duplicate").items()} == duplicates
    listed = {t["name"]: t["duplicate_of"] for t in review["theorems"] if t["duplicate_of"]}
    assert listed == duplicates


def test_an_instance(review):
    [found] = findings(review, "instance").values()
    assert (found["name"], found["file"], found["line"]) == ("A.special", "A/New.lean", 23)
    assert found["of"] == {"name": "A.dbl_add", "module": "A.Base", "line": 7}


def test_an_unused_private_lemma(review):
    assert list(findings(review, "unused_private")) == ["A.lonely"]


def test_sorry(review):
    through = {
        n: f["through"] and f["through"]["name"] for n, f in findings(review, "sorry").items()
    }
    assert through == {"A.gap": None, "A.above_gap": "A.gap"}


def test_a_changed_statement(review):
    [found] = findings(review, "changed_statement").values()
    assert found["before"] == "(a : Nat) (h : 0 < a) : 0 < dbl a"
    assert found["after"] == "(a : Nat) (h : a ≠ 0) : 0 < dbl a"
    assert (found["users"], found["dependents"]) == (["A.dbl_ne"], 2)


def test_the_gate(branch):
    result = branch.cli("review", "--base", "main", "--fail-on", "sorry,instance", status=1)
    assert "3 findings failed the gate" in result.stderr
    assert "A/New.lean:31: sorry: A.gap rests on sorry." in result.stdout
    assert branch.cli("review", "--base", "main", "--fail-on", "low", status=2).stdout == ""


def test_annotations_and_sarif(branch, review):
    options = ["review", "--base", "main", "--fail-on", "instance", "--format"]
    lines = branch.cli(*options, "github", status=1).stdout.splitlines()
    assert lines[0].startswith("::error file=A/New.lean,line=23,title=instance::A.special is a")
    assert len(lines) == len(review["findings"]) + 1
    [run] = json.loads(branch.cli(*options, "sarif", status=1).stdout)["runs"]
    assert [r["ruleId"] for r in run["results"]] == [f["kind"] for f in review["findings"]]
    assert {r["ruleId"] for r in run["results"]} <= {
        r["id"] for r in run["tool"]["driver"]["rules"]
    }


def test_githubs_limits_hold_for_a_huge_review(branch, review, tmp_path):
    huge = review | {part: review[part] * 1000 for part in ["theorems", "removed", "findings"]}
    (tmp_path / "huge.json").write_text(json.dumps(huge))
    show = ["review", "--from", str(tmp_path / "huge.json"), "--format"]
    markdown = branch.cli(*show, "markdown").stdout
    assert 40_000 < len(markdown.encode()) < 65_000
    assert "more, which `--format json` lists" in markdown
    annotations = branch.cli(*show, "github").stdout
    assert (annotations.count("::warning "), annotations.count("::notice ")) == (10, 10)


@pytest.fixture(scope="module")
def quiet(make_once):
    return make_once({"A.lean": "import A.Base", "A/Base.lean": BASE}).commit()


def edited(project, files):
    project.git("reset", "--hard")
    project.git("clean", "-fd")
    for name, text in files.items():
        project.write(name, text) if text else (project.root / name).unlink()
    return project.build().json("review", "--base", "main")


LEAVES = "theorem leaves : dbl 2 = 4 := rfl\n"
NO_CHANGES = {
    "moved lines": {
        "A/Base.lean": "\n\n" + replaced(BASE, (LEAVES, ""), ("end A", LEAVES + "end A"))
    },
    "a moved file": {
        "A/Base.lean": None,
        "A/Deep/Moved.lean": BASE,
        "A.lean": "import A.Deep.Moved",
    },
    "a move to another file": {
        "A/Base.lean": replaced(BASE, (LEAVES, "")),
        "A.lean": "import A.Base\nopen A\n" + LEAVES.replace("leaves", "A.leaves"),
    },
    "reformatting": {
        "A/Base.lean": replaced(
            BASE,
            ("(a b : Nat) : dbl (a + b) =", "(a : Nat)\n    (b : Nat) :\n    dbl (a+b)  ="),
            ("simp [dbl]; omega", "simp [ dbl ]\n  omega"),
            ("↔ a = 0 := by simp", "<-> a = 0 := by\n  simp"),
        )
    },
    "comments": {
        "A/Base.lean": replaced(BASE, ("first", "theorem"), ("6 := rfl", "6 := rfl -- x"))
    },
    "line endings": {"A/Base.lean": BASE.replace("\n", "\r\n")},
    "an unused variable": {"A/Base.lean": replaced(BASE, ("(x : α)", "(x : α) (n : Nat)"))},
}


@pytest.mark.parametrize("edit", NO_CHANGES)
def test_what_is_no_change(quiet, edit):
    review = edited(quiet, NO_CHANGES[edit])
    assert quiet.git("status", "--porcelain")
    assert [review[part] for part in ["theorems", "removed", "findings", "warnings"]] == [[]] * 4


def test_a_section_variable_is_part_of_the_statement(quiet):
    review = edited(quiet, {"A/Base.lean": replaced(BASE, ("(x : α)", "{x : α}"))})
    assert list(findings(review, "changed_statement")) == ["A.rev_cons"]


def test_a_file_that_nothing_imports_is_named(quiet):
    [warning] = edited(quiet, {"A/Stray.lean": "theorem stray : True := trivial"})["warnings"]
    assert "no target imports them: `A/Stray.lean`" in warning


def test_a_project_in_a_folder_of_the_repository(make, tmp_path):
    project = make({"A.lean": ""})
    Project(tmp_path, {"Other.lean": ""}).commit()
    project.write("A.lean", "theorem gap : 1 = 2 := sorry")
    printed = project.build().cli("review", "--base", "main", "--format", "github").stdout
    assert printed.startswith("::warning file=user/A.lean,line=1,")


def test_each_trouble_with_git_names_its_fix(branch, make, tmp_path):
    assert "git knows no commit `mian`. Run `git fetch`" in branch.error("review", "--base", "mian")
    assert "git knows no commit `--all`" in branch.error("review", "--base=--all")
    assert "is in no git repository" in make({"A.lean": ""}).error("review", "--base", "main")
    branch.git(
        "clone", "--depth=1", "--no-single-branch", branch.root.as_uri(), str(tmp_path / "c")
    )
    shallow = Project(tmp_path / "c", {"A.lean": ""})
    assert "Run `git fetch --unshallow`" in shallow.error("review", "--base", "origin/main")
