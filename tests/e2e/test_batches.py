"""What `predict --batch`, `prove` and `reward` have in common: ids, fields, limits, streaming."""

import json

import pytest

HEAVY = "(⟨0, by decide +kernel⟩ : {n // n < (List.range 90000000).length}).1 = 0"
VERBS = [["predict", "--batch=-"], ["prove"], ["reward"]]


@pytest.mark.parametrize("verb", VERBS, ids=lambda verb: verb[0])
def test_an_id_comes_back_exactly_and_an_unknown_field_is_named_once(stacks, verb):
    ids = ["12345678901234567890123", "1.10", '{"b":1,"a":[1e2]}']
    fields = '"statement": "1 = 1", "given": ["Stack.glue"], "premises": []'
    result = stacks.cli(*verb, input="".join(f'{{"id": {id}, {fields}}}\n' for id in ids))
    for id, line in zip(ids, result.stdout.splitlines(), strict=True):
        assert f'"id":{id},' in line
    [warning] = [line for line in result.stderr.splitlines() if "premises" in line]
    assert "line 1" in warning
    assert "`given`" in warning


def test_a_heavy_line_holds_back_no_earlier_answer(stacks):
    endless = "(⟨0, by decide +kernel⟩ : {n // n < (10 ^ 12).fold (fun _ _ a => a + 1) 0}).1 = 0"
    options = ["predict", "--batch=-", "--seconds=3000", "--memory=100000"]
    with stacks.start(options) as process:
        lines = [json.dumps({"statement": statement}) for statement in ["1 = 1", endless]]
        process.stdin.write("\n".join([*lines, ""]).encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["line"] == 1
        process.kill()


def test_a_prediction_is_given_up_at_its_limit_and_the_next_is_made(stacks):
    lines = [{"statement": HEAVY}, {"statement": "∀ s : Stack Nat, s.turn.turn = s"}]
    options = ["predict", "--batch=-", "--jobs=1", "--memory=150"]
    heavy, after = stacks.batch(*options, lines=lines, status=1)
    assert heavy["error"] == "Lean took more than 150 MB"
    assert after["proof_lines"] > 0
