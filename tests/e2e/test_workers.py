"""`reward` and `prove`, and what the workers make of text that cannot be trusted."""

import json
import math
import time

import psutil
import pytest
from conftest import STACKS

from harness import chat
from harness.chat import Endpoint
from harness.editor import Editor

GIVEN = ["Stack.glue", "Stack.turn", "List.length_append"]
LAW = "∀ (s t : Stack Nat), (s.glue t).turn = t.turn.glue s.turn"
RUN = 'IO.FS.writeFile "ran" ""'


def test_each_case_of_the_reward(stacks):
    cases = [
        (LAW, -0.5, "unparsed"),
        (chat.proposed(LAW, LAW), -0.5, "unparsed"),
        (chat.proposed("∀ s, ("), -0.5, "unparsed"),
        (chat.proposed(f"theorem t : {LAW} := sorry"), -0.5, "unparsed"),
        (chat.proposed("(Stack.empty : Stack Nat).turn = sorry"), -0.5, "unparsed"),
        (chat.proposed("∀ s : Stack Nat, s.turn = 3"), -0.25, "invalid"),
        (chat.proposed("Stack.turn"), -0.25, "invalid"),
        (chat.proposed("∀ a b : Nat, a * a + b ≥ a"), -0.25, "irrelevant"),
        (chat.proposed("∀ a b : List Nat, b.length + a.length = (b ++ a).length"), 0, "restated"),
        (chat.proposed("∀ s : Stack Nat, Stack.empty.glue s = s"), 0, "trivial"),
    ]
    lines = [
        {"response": response, "given": GIVEN, "id": n} for n, (response, *_) in enumerate(cases)
    ]
    lines += [{"response": f"Here: {chat.proposed(LAW)}", "given": GIVEN}]
    lines += [{"statement": LAW, "given": ["Stack.trun"]}, {"given": GIVEN}, {"statement": LAW}]
    *refused, valid, unknown, empty, bare = stacks.batch("reward", lines=lines, status=1)
    assert [(a["id"], a["reward"], a["reason"]) for a in refused] == [
        (n, reward, reason) for n, (_, reward, reason) in enumerate(cases)
    ]
    assert [answer["detail"] for answer in refused[-2:]] == ["List.length_append", "rfl"]
    given = [f"--given={name}" for name in GIVEN]
    predicted = stacks.json("predict", f"--statement={LAW}", *given)
    ratio = predicted["proof_lines"] / predicted["description_length"]
    assert valid["reward"] == pytest.approx(0.25 + math.log(1 + ratio), abs=1e-5)
    assert (valid["reason"], valid["predicted"]) == ("valid", True)
    assert "Did you mean `Stack.turn`" in unknown["error"]
    assert "either `response` or `statement`" in empty["error"]
    assert "given" in bare["error"]


def test_a_trainer_gets_each_reward_before_it_sends_the_next(stacks):
    with stacks.start(["reward"]) as process:
        for statement, reason in [(LAW, "valid"), ("1 =", "unparsed")]:
            process.stdin.write(
                json.dumps({"statement": statement, "given": GIVEN}).encode() + b"\n"
            )
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["reason"] == reason
        assert b"2 rewards, " in process.communicate()[1]


def test_the_prover_proves_refutes_and_gives_up(stacks):
    statements = {
        "∀ (α : Type) (s t : Stack α), (s.glue t).depth = s.depth + t.depth": "proved",
        "∀ (α : Type _) (l : List α), l.reverse.length + 1 > l.length": "proved",
        "∀ (s : Stack Nat), s.turn = s": "false",
        "∀ n, ∃ p > n, ∀ d, d ∣ p * (p + 2) → d = 1 ∨ p ≤ d": "unproved",
        "∀ s : Stack Nat, s.height = 0": "invalid",
    }
    answers = stacks.batch("prove", "--seconds=20", lines=[{"statement": s} for s in statements])
    assert [answer["status"] for answer in answers] == list(statements.values())
    assert answers[2]["detail"].count("push") == 2
    theorems = zip(statements, answers[:2], strict=False)
    text = "".join(
        f"example : {statement} := {answer['proof']}\n" for statement, answer in theorems
    )
    assert (
        stacks.run("lean", "--stdin", input=f"import A\n{text}", env=stacks.environment).stdout
        == ""
    )


def test_only_a_real_proof_of_the_statement_is_accepted(make):
    text = "import Lean\naxiom cheat : False\ntheorem shaky : 2 = 3 := cheat.elim\n"
    project = make({"A.lean": text}, requires="").build()
    hidden = f"by\n  exact (id /-\n  := by\n  run_tac {RUN}\n  -- -/ trivial)"
    cases = [
        ("2 = 3", "by sorry", "`sorry` is not admitted"),
        ("2 = 2", "by native_decide", "`native_decide` is not admitted"),
        ("2 = 2", "by decide +native", "`+native` is not admitted"),
        ("2 = 2", f"by\n  run_tac {RUN}\n  rfl", "`run_tac` is not admitted"),
        ("2 = 2", f"rfl\n#eval {RUN}", "expected end of input"),
        ("2 = 3", "new\naxiom new : 2 = 3", "expected end of input"),
        ("2 = 3", "shaky", "rests on the axiom `cheat`"),
        ("2 = 3", "(rfl : 2 = 2)", "Type mismatch"),
        ("2 = 3", "interesting_theorem", "termination"),
        ("2 = 3 → 1 = 2 := by omega --", "by omega", "expected end of input"),
        ("∀ («a : Nat) (h : by_elab x) /-✝-/ (b» : Nat), 1 = 1", None, "`«…»` is not admitted"),
        ("True --", hidden, "not admitted"),
    ]
    lines = [{"statement": statement, "proof": proof} for statement, proof, _ in cases]
    lines += [{"statement": "∀ n : Nat, 0 + n = n", "proof": "by\n  intro n\n  rw [Nat.zero_add]"}]
    *refused, real = project.batch("prove", "A", "--jobs=1", lines=lines)
    for answer, (*_, cause) in zip(refused, cases, strict=True):
        assert answer["proof"] is None
        assert cause in answer["detail"]
    assert (real["status"], real["own_lines"], real["cites"]) == ("proved", 2, ["Nat.zero_add"])
    assert not (project.root / "ran").exists()


def test_a_worker_that_goes_too_far_is_ended_and_replaced(stacks):
    lines = [
        {"statement": "0 < 10 ^ 10 ^ 10 ^ 10", "proof": "by omega"},
        {"statement": "(List.range 90000000).length = 1", "proof": "by decide +kernel"},
        {"statement": "1 = 1", "proof": "rfl"},
    ]
    crashed, large, after = stacks.batch("prove", "--jobs=1", "--memory=150", lines=lines)
    assert crashed["detail"].startswith("Lean ended with")
    assert large["detail"] == "Lean took more than 150 MB"
    assert after["status"] == "proved"
    slow = {"statement": "0 < 3 ^ 3 ^ 20", "proof": "by omega"}
    [slow] = stacks.batch("prove", "--seconds=1", lines=[slow])
    assert slow["detail"] == "Lean took more than 1 s"


def test_a_models_statements_reach_the_editor_by_way_of_a_worker(make, monkeypatch):
    law = "∀ (s : Stack Nat), s.depth * s.depth ≤ 2 ^ (s.depth + 1)"
    evil = f"by_elab do {RUN}; return Lean.mkConst ``True"
    text = f"import Interesting\nnamespace Work\n#guard_msgs in\n{STACKS}"
    text += "set_option interesting.seconds 15\nset_option interesting.top 0\n"
    command = "#suggest_conjectures Stack.depth\n"
    project = make({"A.lean": ""})
    with Endpoint(lambda *_: chat.proposed(law, evil)) as endpoint:
        for name, value in endpoint.environment.items():
            monkeypatch.setenv(name, value)
        with Editor(project) as editor:
            message = editor.open("A.lean", text + command).messages()[-1]
            assert "(s : Stack Nat) : s.depth * s.depth ≤ 2 ^ (s.depth + 1)" in message
            assert "2 not admitted as a statement" in message
            assert "Asked scripted: 2 requests" in message
            assert "def Work.Stack.depth" in endpoint.requests[0].prompt
            offline = f"{text}set_option interesting.offline true in\n{command}"
            assert "Asked" not in editor.edit(offline).messages()[-1]
    assert len(endpoint.requests) == 2
    assert not (project.root / "ran").exists()


def test_a_job_whose_worker_is_killed_from_outside_runs_again(stacks):
    slow = {"statement": "∀ a b : Fin 90, a * b = b * a", "proof": "by decide +kernel"}
    with stacks.start(["prove", "--jobs=1", "--seconds=120"]) as process:

        def ask(line):
            process.stdin.write(json.dumps(line).encode() + b"\n")
            process.stdin.flush()

        ask({"statement": "1 = 1", "proof": "rfl"})
        process.stdout.readline()
        children = psutil.Process(process.pid).children()
        [worker] = [child for child in children if "search" in child.name()]
        idle = worker.cpu_times().user
        ask(slow)
        while worker.cpu_times().user < idle + 0.1:
            time.sleep(0.01)
        worker.kill()
        answer = json.loads(process.communicate()[0])
    assert answer["status"] == "proved"
