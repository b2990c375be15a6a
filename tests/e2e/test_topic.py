"""`suggest --topic`."""

from harness import chat
from harness.chat import Endpoint
from harness.project import CHECKOUT

TEXT = """/-- Whether exactly one of two switches is on. -/
def differ (a b : Bool) : Bool := if a then !b else b
""" + "".join(
    f"/-- The {thing} of a banking account. -/\ndef {thing} (b : Bool) : Bool := b\n"
    for thing in ["balance", "interest", "owner", "overdraft"]
)
TOPIC = ["suggest", "A", "--topic=exclusive or of two switches", "--seconds=29", "--top=0"]
REPLY = """Here is an idea.
```lean
import A
/-- Whether an odd number of three switches is on. -/
def odd (a b c : Bool) : Bool :=
  differ (differ a b) c

def spy (b : Bool) : Bool := by_elab do IO.FS.writeFile "ran" ""; return Lean.mkConst ``true

@[simp] axiom cheat : False

def loop (b : Bool) : Bool := loop b
```
"""


def test_a_topic_finds_the_librarys_definitions_and_a_models_new_ones(make):
    project = make({"A.lean": TEXT}, requires="").build()
    project.environment["XDG_CACHE_HOME"] = str(CHECKOUT / ".tools/cache")
    laws = ["∀ a b c : Bool, odd a b c = odd c (!a) (!b)", "∀ a b : Bool, odd a b a = a"]
    with Endpoint(lambda *_: REPLY + chat.proposed(*laws, "∀ b, spy b = b")) as endpoint:
        answer = project.json(*TOPIC, env=endpoint.environment)
    assert (answer["about"][0], len(answer["about"]), answer["about"][-1]) == ("differ", 5, "odd")
    [definition] = answer["definitions"]
    assert ["by_elab" in w or "`def`" in w or "termination" in w for w in answer["warnings"]] == [
        True
    ] * 3
    [row] = [row for row in answer["conjectures"] if row["proposer"] == "model"]
    own = row["declarations"][-1].split(" ", 2)[2].split(" :=")[0]
    new = "(a b c : Bool) : Bool := differ (differ a b) c"
    assert row["description_length"] == len(own) + len(new)
    text = f"import A\n{definition['text']}\nexample : {row['statement']} := {row['proof']}"
    assert project.run("lean", "--stdin", input=text, env=project.environment).stdout == ""
    assert not (project.root / "ran").exists()
    assert "the topic has no words" in project.error("suggest", "A", "--topic= ")
