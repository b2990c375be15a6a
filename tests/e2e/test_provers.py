"""`prove` with a language model: the forms of a reply, sketches, and an endpoint's failures."""

import json
import ssl

import psutil
import pytest
from conftest import STACKS

from harness import chat
from harness.chat import Endpoint
from harness.loopback import Raw

# The built-in prover does not find the witness.
SOURCE = f"""import Std.Tactic.BVDecide
import Lean.Elab.ElabRules
{STACKS}
def Marked (n : Nat) : Prop := ∃ f : Nat → Nat, ∀ k, f k = k * k + n
macro "by_cases_on" s:ident : tactic => `(tactic| cases $s:ident <;> simp [Stack.depth])
elab "close_it" : tactic => do Lean.Elab.Tactic.evalTactic (← `(tactic| rfl))
"""
HARD = "∀ (n : Nat), Marked n"
WITNESS = "⟨fun k => k * k + n, fun _ => rfl⟩"
TWICE = "theorem twice (s : Stack Nat) : s.turn.turn = s"

WITH_HELPERS = """import Mathlib
import Aesop
set_option maxHeartbeats 0
open BigOperators Stack Topology
universe u

/-- Not finished, and not needed. -/
lemma abandoned : 1 = 2 := by sorry

def Stack.turn : Nat := 0

lemma glue_empty {α : Type u} (s : Stack α)
: glue s .empty = s := by
    induction s <;> simp_all [glue]

theorem Stack.glue_assoc : ∀ a b c : Stack Nat, (a.glue b).glue c = a.glue (b.glue c)
  | .empty, _, _ => rfl
  | .push x a, b, c => congrArg (Stack.push x) (Stack.glue_assoc a b c)

open Nat in
theorem turn_glue (s t : Stack Nat) : (s.glue t).turn = t.turn.glue s.turn := by induction s with
                                                                                 | empty => simp [glue, turn, glue_empty]
                                                                                 | push x s ih => simp [glue, turn, ih, Stack.glue_assoc]

theorem restated {stack : Stack Nat} : stack.turn.turn = stack := by
  induction stack with
  | empty => rfl
-- The other case.
  | push x s ih =>
    simp [turn, turn_glue, ih, glue]

#print axioms restated
"""  # noqa: E501


@pytest.fixture(scope="module")
def project(make_once):
    return make_once({"A.lean": SOURCE}, requires="").build()


def compiles(project, statement, proof):
    text = f"import A\ntheorem t : {statement} := {proof}\n"
    options = ["-Dlinter.all=false", "--stdin"]
    return "error" not in project.run("lean", *options, input=text, env=project.environment).stdout


def ask(project, endpoint, lines, *options, **more):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    env = endpoint.environment | more.pop("env", {})
    result = project.cli("prove", "--jobs=1", "--seconds=20", *options, input=text, env=env, **more)
    return list(map(json.loads, result.stdout.splitlines())), result.stderr


def test_a_whole_file_becomes_one_proof_of_the_statement_that_was_asked_for(project):
    weaker = (
        "theorem twice (s : Stack Nat) (h : s = .empty) : s.turn.turn = s := by\n  subst h; rfl"
    )
    proofs = [WITH_HELPERS, WITH_HELPERS.replace("\n", "\r\n"), weaker]
    proofs += [f"axiom free : False\n{TWICE} := free.elim", f"{TWICE} := by\n  exact ("]
    lines = [{"statement": TWICE, "proof": proof} for proof in proofs]
    whole, crlf, *others = project.batch("prove", lines=lines)
    assert (whole["status"], whole["detail"], crlf["proof"]) == ("proved", "", whole["proof"])
    assert "abandoned" not in whole["proof"]
    assert compiles(project, "∀ s : Stack Nat, s.turn.turn = s", whole["proof"])
    assert [answer["stop"] for answer in others] == ["rejected", "refused", "refused"]
    assert "`axiom` is not admitted" in others[1]["detail"]


def test_leans_parser_finds_the_end_of_a_pasted_statement(project):
    statements = [
        "theorem t : let k := 1; k = 1",
        "@[simp] private lemma A.b {α : Type} (a : α) :\r\nlet b := a; b = a := by\r\n  what",
        "/-- Doc: yes. -/ example (n : Nat) : (fun | 0 => n | _ => n) 0 = n := rfl",
        "theorem t : ∀ n : Nat, n + 0 = n\n  | 0 => rfl",
    ]
    lines = [{"statement": statement, "proof": "by intros; rfl"} for statement in statements]
    assert [answer["status"] for answer in project.batch("prove", lines=lines)] == ["proved"] * 4


def test_a_pasted_theorem_is_read_under_its_header_and_its_syntax_error_is_named(project):
    header = "import Mathlib\nset_option maxHeartbeats 0 -- none\nopen Topology List\n\n"
    header += "open Stack in\n/-- Doc. -/\n"
    theorem = "theorem t (s : Stack Nat) :\n  [depth s] ~ [depth s] := by sorry"
    lines = [
        {"statement": header + theorem, "proof": "Perm.refl [depth s]"},
        {"statement": header + theorem},
        {"statement": header + theorem.replace("~", "≠")},
        {"statement": header + theorem.replace("~", "~ ,")},
        {"statement": theorem.replace("Nat)", "Nat")},
    ]
    given, found, false, *broken = project.batch("prove", lines=lines)
    assert [answer["status"] for answer in [given, found, false]] == ["proved", "proved", "false"]
    assert [answer["status"] for answer in broken] == ["invalid"] * 2
    assert broken[0]["detail"].startswith("<input>:8:")
    assert broken[1]["detail"].startswith("<input>:1:25: ")
    assert "expected ')'" in broken[1]["detail"]


def test_an_error_that_repeats_in_each_case_is_given_once(project):
    line = {"statement": "∀ a b : Bool, a = a", "proof": "by intro a b; cases b <;> (rfl; rfl)"}
    [answer] = project.batch("prove", lines=[line])
    assert answer["detail"].count("No goals") == 1


def test_further_axioms_are_named_and_only_a_flag_trusts_more(project):
    lines = [
        {"statement": "∀ x y : BitVec 8, (x &&& y) + (x ||| y) = x + y", "proof": "by bv_decide"},
        {
            "statement": "∀ s : Stack Nat, s.depth + 0 = s.depth",
            "proof": "by intro s; by_cases_on s",
        },
        {"statement": "1 = 1", "proof": "by close_it", "trust": ["A"]},
        {"statement": "2 ^ 64 > 7", "proof": "by native_decide"},
    ]
    answers = project.batch("prove", lines=lines)
    assert [a["status"] for a in answers] == ["proved_with_axioms", "proved"] + ["unproved"] * 2
    assert "bv_decide" in answers[0]["axioms"][0]
    trusted = project.batch("prove", "--trust=A", "--trust-native", lines=lines[2:])
    assert [answer["status"] for answer in trusted] == ["proved", "proved_with_axioms"]


def test_a_model_completes_a_fenced_theorem_and_its_sketch_is_tested_and_filled(project):
    def sketch(step):
        steps = f"  have h : ∀ s : Stack Nat, {step} := by sorry\n  have g : m ≤ m + 1 := sorry\n"
        proof = WITNESS.replace("+ n", "+ m")
        return chat.proved(f"theorem other (m : Nat) : Marked m := by\n{steps}  exact {proof}")

    def reply(_, prompt):
        return sketch(
            "s.turn.depth = s.depth" if "is false for m := 0, s := " in prompt else "s.turn = s"
        )

    with Endpoint(reply) as endpoint:
        [answer], _ = ask(project, endpoint, [{"statement": HARD}])
    first, _ = endpoint.requests
    fenced = "```lean4\nimport A\n\ntheorem interesting_theorem (n : Nat) :\n    Marked n := by\n"
    assert f"{fenced}  sorry\n```" in first.prompt
    assert first.body["max_tokens"] == 32768
    assert (answer["status"], answer["prover"]) == ("proved", "model")
    assert "sorry" not in answer["proof"]
    assert compiles(project, HARD, answer["proof"])


@pytest.mark.parametrize("proof", [WITNESS, f"by\n  intro n\n  exact {WITNESS}"])
def test_a_bare_proof_may_or_may_not_introduce_the_binders(project, proof):
    with Endpoint(lambda *_: chat.proved(proof)) as endpoint:
        [answer], _ = ask(project, endpoint, [{"statement": HARD}], "--attempts=1")
    assert answer["prover"] == "model"


def test_a_users_sketch_comes_back_with_what_could_be_proved(project):
    sketch = (
        "by\n  intro n\n  have h : ∀ k, n ≤ n + k := by sorry\n  have g : n < 9 := sorry\n  sorry"
    )
    [answer] = project.batch("prove", "--seconds=20", lines=[{"statement": HARD, "sketch": sketch}])
    steps = [(step["line"], step["status"]) for step in answer["steps"]]
    assert (answer["status"], steps) == (
        "unproved",
        [(3, "proved"), (4, "untested"), (5, "untested")],
    )
    assert answer["steps"][1]["detail"].startswith("it fails for n := 9, unless")
    assert answer["sketch"].count("sorry") == 2


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (Raw(400, body='{"error": {"message": "Your credit balance is too low"}}'), "too low"),
        (Raw(200, body="<html><title>Log in</title>"), "Log in"),
        (chat.completion("```lean\nby\n  int", "length"), "cut short"),
    ],
    ids=["400", "html", "cut"],
)
def test_an_endpoints_failure_is_in_the_row_is_said_once_and_stops_the_requests(
    project, response, reason
):
    lines = [{"statement": statement} for statement in [HARD, HARD, HARD, "1 = 1"]]
    with Endpoint(lambda *_: response) as endpoint:
        (first, *later, easy), stderr = ask(project, endpoint, lines, status=1)
    assert reason in first["model_failures"][0]
    assert reason in first["detail"]
    assert all(reason in answer["error"] for answer in later)
    assert (easy["status"], len(endpoint.requests)) == ("proved", 5)
    assert [("in a row" in line) for line in stderr.splitlines() if reason in line] == [False, True]


def test_https_trusts_only_the_certificate_that_the_user_names(project, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    options = [
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
        "-config",
        "/dev/null",
    ]
    options += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    project.run("openssl", "req", *options)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Endpoint(lambda *_: chat.proved(WITNESS), tls) as endpoint:
        [refused], _ = ask(project, endpoint, [{"statement": HARD}], status=1)
        assert "TLS failed" in refused["error"]
        assert not endpoint.requests
        trusting = {"SSL_CERT_FILE": str(certificate)}
        [answer], _ = ask(project, endpoint, [{"statement": HARD}], env=trusting)
    assert answer["prover"] == "model"


def test_a_worker_inherits_no_secret(project):
    names = [
        "INTERESTING_EMBEDDINGS_KEY",
        "INTERESTING_SCHOLAR_KEY",
        "INTERESTING_LLM_KEY",
        "TOKEN",
    ]
    with project.start(["prove", "--jobs=1"], dict.fromkeys(names, chat.KEY)) as process:
        process.stdin.write(b'{"statement": "1 = 1", "proof": "rfl"}\n')
        process.stdin.flush()
        process.stdout.readline()
        [worker] = psutil.Process(process.pid).children()
        environment = worker.environ()
        process.communicate()
    assert "LEAN_PATH" in environment
    assert chat.KEY not in environment.values()


def test_discover_says_why_a_request_failed(project):
    options = ["--rounds=1", "--candidates=10", "--llm-candidates=10", "--seconds=5"]
    options += ["--llm=propose", "--out=failing"]
    with Endpoint(lambda *_: Raw(400, body='{"error": "No credit is left"}')) as endpoint:
        result = project.cli("discover", *options, env=endpoint.environment, status=None)
    lines = [line for line in result.stderr.splitlines() if "in a row" not in line]
    assert sum("No credit is left" in line for line in lines) == 1
