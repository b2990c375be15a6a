"""`interesting mcp`, through the protocol's official client."""

import re
import threading
from concurrent.futures import wait

import pytest
from conftest import REVERSE, STACKS

from harness.agent import connect
from harness.project import CHECKOUT

THEOREMS = """theorem depth_glue (s t : Stack α) : (s.glue t).depth = s.depth + t.depth := by
  induction s with
  | empty => simp [Stack.glue, Stack.depth]
  | push x s ih =>
    simp [Stack.glue, Stack.depth, ih]
    omega
/-- Turning a stack over keeps its size. -/
theorem depth_turn (s : Stack α) : s.turn.depth = s.depth := by
  induction s with
  | empty => rfl
  | push x s ih =>
    simp only [Stack.turn, depth_glue]
    simp [Stack.depth, ih]
theorem wrong (s : Stack Nat) : s.turn = s := sorry
theorem easy (s : Stack Nat) : s.glue .empty = s := sorry
"""
UNSAVED = f"""import A
namespace Work
{REVERSE}instance : Add (List Nat) := ⟨(rev · ++ ·)⟩
theorem same (xs : List Nat) : xs + [] = xs := sorry
theorem twice (xs : List Nat) : rev (rev xs) = xs ∧ (rev xs).length = xs.length := by
  have h : ∀ ys : List Nat, (rev ys).length = ys.length := by sorry
  refine ⟨sorry, h xs⟩
example (xs : List Nat) : (rev xs).sum = xs.sum := by
  simp [no_such_lemma]
end Work
"""
SAME, TWICE, BROKEN = 7, 9, 12
COLLATZ = """def steps : Nat → Nat → Nat
  | 0, n => n
  | k + 1, n => steps k (if n % 2 = 0 then n / 2 else 3 * n + 1)
"""
OPEN = {"text": COLLATZ, "statement": "∀ n : Nat, ∃ k, steps k (n + 1) = 1"}
SLOW = "set_option maxHeartbeats 0\nexample : 0 < 3 ^ 3 ^ 19 := by omega\n"


@pytest.fixture(scope="module")
def agent(make_once):
    project = make_once({"A.lean": STACKS + THEOREMS}, requires="").build()
    with connect(project, "--jobs=1") as agent:
        yield agent
    assert (project.root / "A.lean").read_text() == STACKS + THEOREMS
    assert not agent.workers()


def messages(agent, text):
    return agent.project.run(
        "lean", "--stdin", input=text, env=agent.project.environment, status=None
    ).stdout


def replaced(text, answer):
    (first, last), lines = answer["lines"], text.splitlines()
    return "\n".join([*lines[: first - 1], answer["replacement"], *lines[last:]])


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_are_those_of_the_manual_and_the_skill(stacks, mode):
    with connect(stacks, mode=mode) as agent:
        tools = agent.portal.call(agent.client.list_tools).tools
    manual = (CHECKOUT / "docs/agents.md").read_text()
    skill = (CHECKOUT / "docs/skill/SKILL.md").read_text()
    assert [tool.name for tool in tools] == re.findall(r"^\| `(\w+)` \|", manual, re.M)[
        : len(tools)
    ]
    for tool in tools:
        assert f"`{tool.name}`" in skill
        assert {"module", "text", "seconds"} <= set(tool.input_schema["properties"])
        assert tool.annotations.read_only_hint


def test_statements_are_tested_and_proved_in_one_warm_worker(agent):
    false = agent.call("test", statement="∀ s : Stack Nat, s.turn = s")
    assert (false["status"], false["detail"].count("push"), false["partial"]) == ("false", 2, False)
    workers = agent.workers()
    law = "theorem t (s : Stack Nat) : s.turn.turn = s"
    assert agent.call("test", statement=law)["status"] == "tested"
    assert agent.call("test", statement="s.turn = s")["status"] == "invalid"
    proof = agent.call("prove", statement=law, seconds=30)["proof"]
    assert "error" not in messages(
        agent, f"import A\nexample : ∀ s : Stack Nat, s.turn.turn = s := {proof}"
    )
    sketch = "by\n  have h : s.depth < 2 := sorry\n  sorry"
    steps = agent.call("prove", statement=law, proof=sketch)["steps"]
    assert (steps[0]["target"], steps[0]["status"]) == ("s.depth < 2", "false")
    assert agent.workers() == workers


def test_a_position_in_unsaved_text_is_tested_and_proved(agent):
    text = "\ufeff" + UNSAVED.replace("\n", "\r\n")
    assert agent.call("test", text=text, line=SAME)["steps"][0]["detail"].startswith("xs := [")
    for line in [TWICE, BROKEN]:
        answer = agent.call("prove", text=text, line=line, seconds=33)
        assert answer["status"] == "proved"
        assert messages(agent, replaced(UNSAVED, answer)).count("\n") < messages(
            agent, UNSAVED
        ).count("\n")
    cases = "example (n : Nat) : n < 2 ^ n ∧ n ≤ n * n := by\n  constructor <;> sorry\n"
    answer = agent.call("prove", text=cases, line=2)
    assert (answer["status"], messages(agent, replaced(cases, answer))) == ("proved", "")
    inside = agent.call("prove", text=text, line=SAME, statement="∀ n : Nat, rev [n] = [n]")
    assert inside["status"] == "proved"
    assert agent.call("test", text=text, line=1, statement="rev [1] = [1]")["status"] == "invalid"


def test_sorries_are_sorted_in_a_build_and_in_text(agent):
    built = agent.call("triage_sorries")["theorems"]
    assert [(row["name"], row["status"]) for row in built] == [
        ("wrong", "false"),
        ("easy", "proved"),
    ]
    answer = agent.call("triage_sorries", text=UNSAVED)
    assert answer["counts"] == {"false": 1, "proved": 1}
    assert answer["warnings"][0].startswith(f"line {BROKEN}: Unknown identifier")


def test_scores_are_those_of_the_command_line_also_for_unsaved_text(agent):
    exact = agent.project.scores()["depth_turn"]
    for place in [{}, {"module": "A.lean", "text": f"{STACKS}{THEOREMS}-- edited\n"}]:
        first = agent.call("highlights", **place)["theorems"][0]
        assert (first["name"], first["line"]) == ("depth_turn", exact["line"])
        assert first["statement"].endswith("s.turn.depth = s.depth")
        answer = agent.call("explain_score", name="depth_turn", **place)
        for field in ["proof_lines", "description_length", "significance"]:
            assert answer[field] == pytest.approx(exact[field], abs=0.051)
        assert answer["longest_proofs"][0]["name"] in {"depth_glue", "depth_turn"}


def test_laws_are_suggested_and_theorems_found(agent):
    laws = agent.call("suggest_laws", text=REVERSE, seconds=30)["laws"]
    [twice] = [law for law in laws if "rev (rev" in law["statement"]][:1]
    assert "error" not in messages(agent, REVERSE + twice["lean"])
    found = agent.call("find_theorems", description="reversing a stack preserves its size")
    assert found["theorems"][0]["name"] == "depth_turn"


def test_text_runs_no_code(agent):
    write = 'IO.FS.writeFile "ran" ""'
    text = f"""import Lean.Elab.BuiltinEvalCommand
#eval {write}
run_cmd {write}
theorem a : True := by run_tac {write}
def big : Nat := 7
theorem b : big = 7 := by simp (maxSteps := big)
"""
    answer = agent.call("test", text=text, statement="big = 7")
    assert answer["status"] == "tested"
    assert [warning[:22] for warning in answer["warnings"]] == [
        "line 3: the command wa",
        "line 4: the proof was ",
        "line 6: the proof was ",
    ]
    refused = agent.call("prove", statement="1 = 1", proof=f"by run_tac {write}")
    assert "`run_tac` is not admitted" in refused["detail"]
    assert not (agent.project.root / "ran").exists()


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("test", {}, "give a `statement`"),
        ("test", {"statment": "1 = 1"}, "`statment` is no argument"),
        ("test", {"statement": "1 = 1", "seconds": -1}, "`seconds` must be"),
        ("test", {"module": "A", "line": 999}, "there is no line 999"),
        ("test", {"text": "import Gone\n", "statement": "1 = 1"}, "Gone"),
        ("highlights", {"module": "A/../../outside"}, "no module of this project"),
        ("highlights", {"module": "Aa"}, "unknown module"),
        ("explain_score", {"name": "depth_trun"}, "Did you mean `depth_turn`"),
    ],
)
def test_a_wrong_call_names_its_cause(agent, tool, arguments, cause):
    assert cause in agent.call(tool, **arguments)["error"]


def test_an_answer_past_its_deadline_is_partial(agent):
    late = agent.call("test", text=SLOW, statement="1 = 1", seconds=1)
    assert late["partial"]
    assert "status" not in late
    # The next text takes the place of the one that is still being elaborated.
    assert agent.call("test", **OPEN)["status"] != "false"
    answer = agent.call("prove", **OPEN, seconds=3)
    assert answer["partial"]
    assert answer["status"] in {"unproved", "tested", "untested"}


def started(agent, tool, arguments):
    """A call that has reported that it is searching."""
    searching = threading.Event()

    async def on_progress(_progress, _total, message):
        if "Searching" in message:
            searching.set()

    future = agent.start(tool, arguments | {"seconds": 3000}, progress_callback=on_progress)
    assert searching.wait(300)
    return future


def test_a_cancelled_call_frees_its_worker_and_a_dead_worker_costs_one_call(agent):
    endless = OPEN | {"proof": "by\n  have h : 0 < 3 ^ 3 ^ 19 := by omega\n  exact h"}
    started(agent, "prove", endless).cancel()
    assert agent.call("test", text=COLLATZ, statement="steps 1 1 = 4")["status"] == "tested"
    future = started(agent, "prove", endless)
    # Only the endless proof takes this much, so no worker dies while it starts or is between jobs.
    while not wait([future], timeout=0.2).done:
        agent.crash_workers(above_megabytes=300)
    assert "Lean ended with" in future.result().structured_content["detail"]
    assert agent.call("test", text=COLLATZ, statement="steps 1 1 = 5")["status"] == "false"
    assert agent.call("test", statement="1 = 2")["status"] == "false"


def test_an_edit_and_a_new_build_are_noticed(make):
    project = make({"A.lean": "def k := 1\n"}, requires="").build()
    with connect(project) as agent:
        assert agent.call("test", statement="k = 2")["status"] == "false"
        assert agent.call("test", text="import A\n", statement="k = 2")["status"] == "false"
        project.write("A.lean", "def k := 2\n")
        assert "lake build" in agent.call("test", statement="k = 2")["error"]
        assert agent.call("test", module="A", statement="k = 2")["status"] == "tested"
        project.build()
        assert agent.call("test", statement="k = 2")["status"] == "tested"
        assert agent.call("test", text="import A\n", statement="k = 2")["status"] == "tested"
