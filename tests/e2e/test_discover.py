"""`discover` and `judge`, offline and with a scripted language model."""

import json
import re
import shutil
import threading
import time

import pytest
from conftest import STACKS
from playwright.sync_api import expect

from harness import chat
from harness.browser import browse
from harness.chat import Endpoint, Raw

SMALL = ["discover", "A", "--definitions=0", "--candidates=16", "--promote=3", "--seconds=29"]
SMALL += ["--rounds=2"]

# The built-in prover builds no witness from a character.
HARD = "∀ (n : Nat), ∃ s : Stack Char, s.depth = n"
PROOF = """by
  intro n
  induction n with
  | zero => exact ⟨.empty, rfl⟩
  | succ n ih =>
    obtain ⟨s, h⟩ := ih
    exact ⟨.push 'a' s, by simp [Stack.depth, h]⟩"""


def stored(folder):
    return json.loads((folder / "run.json").read_text())


def having(run, *fates):
    rounds = enumerate(run["rounds"], 1)
    return [c | {"round": n} for n, r in rounds for c in r["candidates"] if c["fate"] in fates]


def proofs(round):
    return {c["name"]: c["proof"] for c in round["candidates"] if "proof" in c}


@pytest.fixture(scope="module")
def grown(stacks):
    """A run that went on after a kill in its second round, where a silent model had held it."""
    folder, released = stacks.root / "grown", threading.Event()
    stacks.cli(*SMALL[:-1], "--rounds=1", "--out=grown")

    def reply(kind, _):
        return chat.proposed(HARD) if kind == "propose" else str(released.wait())

    with Endpoint(reply) as endpoint:
        options = ["--out=grown", "--llm=propose,prove", "--llm-candidates=1"]
        with stacks.start(SMALL + options, endpoint.environment) as process:
            while not any(map(proofs, stored(folder)["rounds"][1:])):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            rival = stacks.error(*SMALL, "--out=grown")
            process.kill()
        released.set()
    killed = stored(folder)
    result = stacks.cli(*SMALL, "--out=grown", "--format=json", "--overwrite")
    return {"folder": folder, "killed": killed, "rival": rival, "result": result}


def test_a_killed_run_goes_on_with_all_that_it_had_proved(grown):
    before, after = grown["killed"]["rounds"], stored(grown["folder"])["rounds"]
    assert before[1]["stage"] != "promoted"
    assert before[0] == after[0]
    assert proofs(before[1]).items() <= proofs(after[1]).items()
    assert [round["stage"] for round in after] == ["promoted", "promoted"]
    assert "going on after 1 round" in grown["result"].stderr
    assert "another `discover` is running here" in grown["rival"]


def test_the_file_compiles_alone_and_score_agrees_with_the_run(grown, make):
    text = (grown["folder"] / "Discovered.lean").read_text()
    project = make({"Discovered.lean": text, "A.lean": STACKS}, requires="")
    assert "warning" not in project.run("lake", "build").stdout
    scores, kept = (
        project.scores("Discovered"),
        having(stored(grown["folder"]), "promoted", "lemma"),
    )
    assert scores.keys() == {theorem["name"] for theorem in kept}
    assert scores.keys() == {t["name"] for t in json.loads(grown["result"].stdout)["theorems"]}
    for theorem in kept:
        real, recorded = scores[theorem["name"]], theorem["scores"]
        assert not real["sorry"]
        assert real["premises"] == sorted(theorem["proof"]["cites"])
        assert real["own_lines"] == recorded["own_lines"]
        assert real["statement_length"] == recorded["description_length"]
    first = {theorem["name"] for theorem in kept if theorem["round"] == 1}
    routine = [c["detail"] for c in having(stored(grown["folder"]), "trivial") if "detail" in c]
    assert any(name in proof for name in first for proof in routine)


def test_each_candidate_has_a_fate_and_contexts_take_in_the_last_round(grown):
    run = stored(grown["folder"])
    assert run["format"] == 1
    first, second = (len(round["candidates"]) for round in run["rounds"])
    assert 0 < second <= first == 16
    assert not having(run, "open")
    promoted = having(run, "promoted")
    assert [theorem["round"] for theorem in promoted[:4]] == [1, 1, 1, 2]
    assert {t["name"] for t in promoted[:3]} <= set(run["rounds"][1]["contexts"][0]["premises"])


def test_the_page_draws_the_theorems_and_the_means(grown):
    kept = having(stored(grown["folder"]), "promoted", "lemma")
    best = max(t["scores"]["total_interestingness"] for t in kept if t["fate"] == "promoted")
    with browse() as page:
        page.goto((grown["folder"] / "discovery.html").as_uri())
        promoted = sum(theorem["fate"] == "promoted" for theorem in kept)
        expect(page.locator("#map .box.promoted")).to_have_count(promoted)
        expect(page.locator("#means .running circle")).to_have_count(2)
        name = page.locator("#map .box.best").get_attribute("data-name")
        [theorem] = [theorem for theorem in kept if theorem["name"] == name]
        assert theorem["scores"]["total_interestingness"] == best
        for cited in theorem["proof"]["cites"]:
            expect(page.locator(f'#map .box.ancestry[data-name="{cited}"]')).to_have_count(1)


def test_nothing_is_overwritten_unasked(stacks, grown):
    folder = shutil.copytree(grown["folder"], stacks.root / "copy")
    command, record = [*SMALL, "--out=copy"], (folder / "run.json").read_text()
    assert "another run, with `--seed` 0" in stacks.error(*command, "--seed=1")
    (folder / "Discovered.lean").write_text("-- my notes")
    assert "is not as this run left it" in stacks.error(*command)
    for text, cause in [(record[:99], "is damaged"), ('{"format": 3}', "has format 3")]:
        (folder / "run.json").write_text(text)
        assert cause in stacks.error(*command)
    (folder / "run.json").unlink()
    assert "and no run.json" in stacks.error(*command)
    assert (folder / "Discovered.lean").read_text() == "-- my notes"

    (folder / "Discovered.lean").unlink()
    (folder / "run.json").write_bytes(b"\xef\xbb\xbf" + record.replace("\n", "\r\n").encode())
    stacks.cli(*command)
    original = grown["folder"] / "Discovered.lean"
    assert (folder / "Discovered.lean").read_text() == original.read_text()


OFF = "∀ (n : Nat), ∃ s : Stack Char, 1 + s.depth = n"
MENDED = "∀ (n : Nat), 0 < n → ∃ s : Stack Char, 1 + s.depth = n"
STRAYED = "∀ (n : Nat), ∃ s : Stack Char, 2 + s.depth = n"
FATES = {
    HARD: "promoted",
    "∀ (s t : Stack Nat), (s.glue t).depth = s.depth + t.depth": "promoted",
    "∀ (s t : Stack Nat), s.depth ≤ (s.glue t).depth": "redundant",
    OFF: "promoted",
    STRAYED: "unproved",
    "∀ (n : Nat), ∃ s : Stack Char, 3 + s.depth = n": "redundant",
    "∀ (s t : Stack Nat), s.glue t = t.glue s": "false",
    "∀ (s : Stack Nat), Stack.empty.glue s = s": "trivial",
    "∀ (s : Stack Nat), s.height = 0": "malformed",
    'by_elab do IO.FS.writeFile "ran" ""; return Lean.mkConst ``True': "refused",
}


def scripted(kind, prompt):
    statement = chat.statement_in(prompt)
    if kind == "propose":
        return chat.proposed(*FATES)
    if kind == "filter":
        place = {
            " ≤ " in text: n for n, text in enumerate(chat.statements_in(prompt)) if "glue" in text
        }
        return chat.filtered({place[True]: place[False]})
    if kind == "prove":
        if "+" in statement:
            return chat.proved("by\n  sorry")
        return chat.proved(PROOF if "`no_such_lemma`" in prompt else "by\n  exact no_such_lemma")
    if "2 +" in statement:
        return chat.repaired("∀ (n : Nat), ∃ s : Stack Char, 2 + s.depth = n ∨ n < 2", PROOF)
    rest = "".join(f"\n  {line}" for line in PROOF.splitlines()[1:])
    start = f"by\n  intro m _\n  have all : {HARD} := by{rest}"
    return chat.repaired(MENDED, f"{start}\n  obtain ⟨s, h⟩ := all (m - 1)\n  exact ⟨s, by omega⟩")


ASKED = ["discover", "A", "--candidates=10", "--llm-candidates=10", "--seconds=29", "--rounds=1"]


def test_a_model_proposes_filters_proves_and_repairs(stacks):
    in_turn = {"INTERESTING_LLM_PARALLEL": "1"}
    with Endpoint(scripted) as endpoint:
        result = stacks.cli(*ASKED, "--out=asked", env=endpoint.environment | in_turn)
    folder = stacks.root / "asked"
    run = stored(folder)
    candidates = run["rounds"][0]["candidates"]
    assert [candidate["fate"] for candidate in candidates] == list(FATES.values())
    hard, _, variant, mended, strayed, _, false, *_ = candidates
    assert (hard["proof"]["text"], hard["proof"]["prover"]) == (PROOF, "model")
    assert variant["detail"].startswith("model-labelled")
    assert mended["statement"] == MENDED
    assert "1 + s.depth = n" in mended["proof"]["repaired_from"]
    assert re.match("a repair was refused: .*∨", strayed["detail"])
    assert false["detail"].startswith("s := ")
    assert run["usage"]["requests"] == len(endpoint.requests)
    assert f"{len(endpoint.requests)} requests" in result.stderr
    assert "-- A language model repaired this from: " in (folder / "Discovered.lean").read_text()
    assert not (stacks.root / "ran").exists()
    texts = [result.stdout, result.stderr, *(file.read_text() for file in folder.iterdir())]
    assert not any(chat.KEY in text for text in texts)

    def again(kind, prompt):
        return chat.proposed(OFF) if kind == "propose" else scripted(kind, prompt)

    with Endpoint(again) as endpoint:
        options = ["--rounds=2", "--llm=propose,repair", "--out=asked"]
        stacks.cli(*ASKED[:-1], *options, env=endpoint.environment)
    restated = stored(folder)["rounds"][1]["candidates"][0]
    assert restated["fate"] == "unproved"
    assert restated["detail"] == "a repair was refused: it is known"


def test_a_model_that_fails_costs_nothing_that_was_proved(stacks):
    def refusing(kind, prompt):
        return scripted(kind, prompt) if kind == "propose" else Raw(401, body=f"bad key {chat.KEY}")

    command = [*ASKED, "--llm=propose,prove", "--out=failed"]
    with Endpoint(refusing) as endpoint:
        refusal = stacks.cli(*command, status=1, env=endpoint.environment).stderr
    assert "401" in refusal
    assert chat.KEY not in refusal
    proved = proofs(stored(stacks.root / "failed")["rounds"][0])
    assert proved
    with Endpoint(lambda *_: "") as endpoint:
        capped = endpoint.environment | {"INTERESTING_LLM_REQUESTS": "2"}
        assert "goes on without the model" in stacks.cli(*command, env=capped).stderr
    assert len(endpoint.requests) == 2
    assert proofs(stored(stacks.root / "failed")["rounds"][0]) == proved


def test_the_judges_are_blind_and_labelled(stacks, grown):
    run = stored(grown["folder"])
    run["settings"]["rule"] = "random"
    [copied, easy, _] = [c for c in run["rounds"][0]["candidates"] if c["fate"] == "promoted"]
    copied["statement"] = "∀ (a b : Nat), b * a = a * b"
    easy["statement"] = "∀ (a b : Nat), a + 5 ≤ b + a + 7"
    for name, rounds in [("one", [copied]), ("other", [easy])]:
        run["rounds"] = [run["rounds"][0] | {"candidates": rounds}]
        stacks.write(f"{name}/run.json", json.dumps(run))

    def reply(kind, prompt):
        if kind == "ranking":
            return chat.ranked([0, 1] if "*" in chat.statements_in(prompt)[0] else [1, 0])
        return chat.contained(2) if kind == "containment" else chat.graded(4, 1)

    with Endpoint(reply) as endpoint:
        answer = stacks.json("judge", "one", "other", "--comparisons=12", env=endpoint.environment)
    one, other = answer["runs"]
    assert one["theorems"] == [
        {"name": copied["name"], "searched": 5, "found": "Nat.mul_comm", "model_labelled": 2}
    ]
    assert (other["theorems"][0]["searched"], other["theorems"][0]["found"]) == (4, "omega")
    assert one["cohorts"] == [
        {"round": 1, "model_labelled_quality": 4, "model_labelled_diversity": 1}
    ]
    assert (one["model_labelled_wins"], other["model_labelled_wins"]) == (1, 0)
    rankings = [request.prompt for request in endpoint.requests if request.kind == "ranking"]
    assert len(set(rankings)) == 2
    assert not any(re.search("random|promot", request.prompt) for request in endpoint.requests)

    with Endpoint(reply) as endpoint:
        capped = endpoint.environment | {"INTERESTING_LLM_REQUESTS": "1"}
        result = stacks.cli("judge", "one", "--format=json", env=capped)
    [one] = json.loads(result.stdout)["runs"]
    assert (one["theorems"][0]["searched"], one["cohorts"]) == (5, [])
    assert "Some scores are missing" in result.stderr
