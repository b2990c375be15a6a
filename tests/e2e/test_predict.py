"""`predict` and `#interesting (statement)`: their answers, their laws, and their bad input."""

import json
import random
import re
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness.editor import Editor
from harness.project import CHECKOUT, PROGRAM

COMM = "∀ a b : N, N.add a b = N.add b a"
GCD = "∀ a b c : Nat, (a * c).gcd (b * c) ∣ c * a"
RUNTIME = next(Path(find_spec("onnxruntime").origin).parent.glob("capi/libonnxruntime.*"))


def batch(project, requests, *args, status=0):
    text = "".join(json.dumps(request) + "\n" for request in requests)
    output = project.cli("predict", "--batch", "-", *args, input=text, status=status).stdout
    return list(map(json.loads, output.splitlines()))


def under(project, variables, *args, status=0):
    return project.run(PROGRAM, *args, status=status, env=project.environment | variables)


def test_a_prediction_has_its_interval_its_length_and_its_neighbours(peano):
    result, known = (
        peano.json("predict", "Peano", "--statement", COMM),
        peano.scores()["N.add_comm"],
    )
    assert (result["schema"], result["predicted"], result["provider"]) == (1, True, "embedded")
    assert 1 <= result["low"] <= result["proof_lines"] <= result["high"]
    vocabulary = known["description_length"] - known["statement_length"]
    assert result["description_length"] == vocabulary + len(f": {COMM}")
    ratio = 100 * result["proof_lines"] / result["description_length"]
    assert result["interestingness"] == pytest.approx(ratio)
    nearest = result["nearest"][0]
    assert (nearest["name"], nearest["same"]) == ("N.add_comm", True)
    assert nearest["proof_lines"] == known["proof_lines"]
    assert (
        "predicted on `embedded`; 80% interval" in peano.cli("predict", "--statement", COMM).stdout
    )


def test_l_is_that_of_a_theorem_with_the_statement(make):
    statements = [
        "∀ n : Nat, match n with | 0 => True | k + 1 => k < n",
        "∀ {α} (xs : Array α) (i) (h : i + 1 < xs.size), xs[i] ∈ xs",
        "∀ l : List Nat, /- any -/ l.isEmpty  ==  l.reverse.isEmpty",
    ]
    text = "".join(f"theorem t{n} : {s} := sorry\n" for n, s in enumerate(statements))
    project = make({"A.lean": text}).build()
    for given in [[], ["--given", "List.length_reverse", "--given", "Array"]]:
        scores, results = (
            project.scores(*given),
            batch(project, [{"statement": s} for s in statements], *given),
        )
        lengths = [scores[f"t{n}"]["description_length"] for n in range(len(statements))]
        assert [result["description_length"] for result in results] == lengths


def test_notation_and_names_make_no_difference(peano):
    other = "forall (x y z : Nat), Dvd.dvd (Nat.gcd (x*z) (y*z)) (z*x)"
    first, second = batch(peano, [{"statement": GCD}, {"statement": other}])
    assert first["proof_lines"] == pytest.approx(second["proof_lines"], rel=1e-5)
    twice = "∀ l : List Nat, (l.map fun x => x + 1).sum ≥ (l.map fun {0} => {0} + 1).length"
    first, second = batch(peano, [{"statement": twice.format(name)} for name in "xy"])
    assert first["proof_lines"] == pytest.approx(second["proof_lines"], rel=1e-5)


def test_more_premises_never_raise_it_and_a_premise_costs_nothing(peano):
    names = sorted(peano.scores("Init.Data.Nat.Gcd"))
    names = random.Random(31).sample(names, 40)
    results = batch(peano, [{"statement": GCD, "given": names[:n]} for n in range(len(names))])
    lines = [result["proof_lines"] for result in results]
    assert lines == sorted(lines, reverse=True)
    assert lines[-1] < lines[0]
    free = peano.json("predict", "--statement", COMM, "--given", "N.add_comm")
    assert (free["proof_lines"], free["high"], free["restates"]) == (0, 0, "N.add_comm")


def test_a_batch_as_people_save_it(peano, tmp_path):
    [clean] = batch(peano, [{"statement": COMM, "id": 7}])
    (path := tmp_path / "b.jsonl").write_bytes(
        f'\ufeff{{"Statement": "{COMM}", "ID": 7, "given": null}}\r\n\r\n  \r\n'.encode()
    )
    assert json.loads(peano.cli("predict", "--batch", str(path)).stdout) == clean
    path.write_text(json.dumps({"statement": COMM}), encoding="utf-16")
    assert "in UTF-8" in peano.cli("predict", "--batch", str(path), status=1).stdout


def test_a_bad_line_gets_its_cause_and_costs_no_other_its_answer(peano):
    bad = {
        "expected a map": [COMM],
        "missing field `statement`": {"text": COMM},
        "statement:1:3: unexpected end of input": {"statement": "1 +"},
        "statement:1:9: Unknown identifier `odd`": {"statement": "∀ n : N, odd n"},
        "failed to synthesize": {"statement": "∀ n : Nat, n + true = n"},
        "not a proposition": {"statement": "N.z"},
        "expected end of input": {"statement": "True\n#exit"},
        "Did you mean `N.add_comm`": {"statement": COMM, "given": ["N.add_com"]},
        "longer than 100,000 bytes": {"statement": "True ∧ " * 20_000 + "True"},
    }
    deep = {"statement": "(" * 40_000 + "True" + ")" * 40_000}
    *failed, nested, good = batch(peano, [*bad.values(), deep, {"statement": COMM}], status=1)
    for number, (cause, result) in enumerate(zip(bad, failed, strict=True), 1):
        assert cause in result["error"]
        assert result["line"] == number
    assert re.search("nested too deeply|maximum recursion", nested["error"])
    assert good["proof_lines"] >= 1


def test_a_long_statement_is_reported_as_cut(make):
    name = "_".join(["word"] * 600)
    project = make({"A.lean": f"def {name} := 1"}).build()
    long, short = batch(project, [{"statement": f"{name} = 1"}, {"statement": "1 = 1"}])
    assert (long["cut"], short["cut"], short["warnings"]) == (True, False, [])
    assert "was cut" in long["warnings"][0]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("model.onnx", None, "model.onnx: No such file"),
        ("model.onnx", lambda b: b[:-9] + b"x" + b[-8:], "model.onnx is damaged"),
        ("tokenizer.json", lambda b: b.replace(b"[UNK]", b"[unk]"), "tokenizer.json is damaged"),
        ("model.json", lambda b: b[:20], "model.json is damaged"),
        ("model.json", lambda b: b.replace(b'"format": 1', b'"format": 2'), "it has format 2"),
    ],
)
def test_a_bad_model_is_named(peano, tmp_path, name, change, cause):
    path = shutil.copytree(CHECKOUT / "models", tmp_path / "model") / name
    if change:
        path.write_bytes(change(path.read_bytes()))
    else:
        path.unlink()
    message = peano.error("predict", "--statement", COMM, "--model", str(path.parent))
    assert f"cannot use the model in {path.parent}: {cause}" in message


def test_onnx_runtime_is_found_and_agrees_with_the_embedded_engine(peano):
    variables = {"ORT_DYLIB_PATH": str(RUNTIME)}
    # The long proofs of `Std` magnify what an engine computes inexactly.
    args = ["evaluate", "Init", "Std", "--no-baselines", "--compare=embedded", "--format=json"]
    first, second = json.loads(under(peano, variables, *args, "--groups=1000").stdout)["engines"]
    assert (first["provider"], second["provider"]) == ("cpu", "embedded")
    assert 0 < second["difference"] < 1e-4
    assert "predictions run on `cpu`" in under(peano, variables, "doctor").stdout


@pytest.mark.parametrize(
    ("variables", "provider", "cause", "fallback"),
    [
        ({"ORT_DYLIB_PATH": "/none/ort.so"}, "cpu", "/none/ort.so", "embedded"),
        ({"ORT_DYLIB_PATH": sys.executable + "/.."}, "cpu", "Set ORT_DYLIB_PATH", "embedded"),
        (
            {"ORT_DYLIB_PATH": str(RUNTIME), "INTERESTING_WEBGPU_PLUGIN": "/none/plugin.so"},
            "webgpu",
            "/none/plugin.so",
            "cpu",
        ),
    ],
)
def test_only_an_automatic_choice_falls_back(peano, variables, provider, cause, fallback):
    args = ["predict", "--statement", COMM, "--format=json"]
    asked = under(peano, variables, *args, "--provider", provider, status=1)
    assert f"the provider `{provider}`" in asked.stderr
    assert cause in asked.stderr
    result = json.loads(under(peano, variables, *args).stdout)
    assert result["provider"] == fallback
    assert cause in result["warnings"][0]
    assert result["warnings"][0].endswith(f"Fell back to `{fallback}`.")


def test_webgpu_agrees_on_a_software_gpu_which_is_never_chosen_automatically(peano):
    driver = Path("/usr/lib/chromium/vk_swiftshader_icd.json")
    if not driver.exists() or any(Path("/sys/class/drm").glob("card*")):
        pytest.skip("needs the software Vulkan driver of Debian's Chromium, and no real GPU")
    variables = {
        "ORT_DYLIB_PATH": str(RUNTIME),
        "INTERESTING_WEBGPU_PLUGIN": import_module("onnxruntime_ep_webgpu").get_library_path(),
        "ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1",
        "LD_LIBRARY_PATH": str(driver.parent),
        "VK_DRIVER_FILES": str(driver),
    }
    args = ["evaluate", "Init.Data.List", "--no-baselines", "--groups=10", "--format=json"]
    compared = under(peano, variables, *args, "--provider=webgpu", "--compare=embedded")
    first, second = json.loads(compared.stdout)["engines"]
    assert (first["provider"], second["provider"]) == ("webgpu", "embedded")
    assert 0 < second["difference"] < 1e-4
    args = ["predict", "--statement", COMM, "--format=json"]
    result = json.loads(under(peano, variables, *args).stdout)
    assert result["provider"] == "cpu"
    assert "only a software GPU" in result["warnings"][0]


def test_a_runtime_without_cuda_says_so(peano):
    args = ["predict", "--statement", COMM, "--provider=cuda"]
    message = under(peano, {"ORT_DYLIB_PATH": str(RUNTIME)}, *args, status=1).stderr
    assert re.search("provider `cuda`: .*CUDA", message)


FILE = """{}import Interesting
def rev : List α → List α | [] => [] | x :: xs => rev xs ++ [x]
theorem rev_append (l r : List α) : rev (l ++ r) = rev r ++ rev l := by
  induction l <;> simp_all [rev]
variable {{β : Type _}} (l : List β) (unused : Nat)
#interesting (rev (rev l) = l)
theorem rev_rev : rev (rev l) = l := sorry
theorem later : rev (rev (rev l)) = rev l := by
  induction l <;> simp_all [rev, rev_append]
#interesting rev_rev
#interesting (∀ (l r : List β), rev (r ++ l) = rev l ++ rev r) given [rev_append]
"""


@pytest.mark.parametrize("header", ["", "module\n"])
def test_the_editor_predicts_from_the_unsaved_file(make, header):
    with Editor(make({"A.lean": ""})) as editor:
        messages = editor.open("A.lean", FILE.format(header)).messages()
    stated, unfinished, free = [m for m in messages if "Predicted interestingness" in m]
    assert "near rev_append: V = 1, 1 its own" in stated
    assert "It rests on `sorry`." in unfinished
    # The theorem gets what its statement got, whatever follows it.
    assert unfinished.partition("V ≈")[2] == stated.partition("V ≈")[2]
    assert "V = 0 proof lines: it restates rev_append" in free
