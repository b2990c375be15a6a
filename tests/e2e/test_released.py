"""Programs written for a release keep working. tests/released/README.md says how to add a test."""

import csv
import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass, field

import pytest
import yaml

from harness import chat
from harness.chat import Endpoint
from harness.literature import Literature
from harness.loopback import Loopback, Raw
from harness.project import CHECKOUT, PROGRAM, TIMEOUT
from tests.released import recordings, sample, usage
from tests.released.recordings import RELEASES, check, field_types, leaves, output_losses
from tests.released.sample import HARD

CLIENTS = sample.HERE / "clients"
VERBS = [
    *["score", "explain", "review", "report", "predict", "suggest", "discover", "judge"],
    *["prove", "reward", "hardness", "ground", "dataset", "evaluate", "doctor"],
]
COMM = "∀ a b : N, N.add a b = N.add b a"
DEPTHS = "∀ (s t : Stack), (s.glue t).depth = s.depth + t.depth"
TURNED = "∀ (s : Stack), s.turn.depth = s.depth"
FALSE = "∀ (s t : Stack), s.glue t = t.glue s"
POOL = [
    {"id": "r", "title": "Reversal", "year": 2020},
    {"title": "Reversal again", "year": 2024, "references": ["r"]},
    {"title": "Baking bread", "year": 2025},
    {"title": "Of no known date"},
]


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def project(make_once):
    """The sample project, with input files, and with mocks for the embedder and for papers."""
    project = sample.build(make_once)
    project.write("pool.jsonl", json_lines(POOL))
    project.write("refs.bib", "@book{a, title = {Stacks}}\n@book{broken, title = {")
    project.write("bad.json", '[{"id": "blank", "statement": ""}, "Every prime is a sum."]')
    project.write("reference.csv", project.cli("hardness", "--format=csv").stdout)
    texts = (CHECKOUT / "tests/fixtures/hardness/domain.jsonl").read_text().splitlines()
    project.write("notes.jsonl", "\n".join(texts[:40]))
    with Literature(sample.PAPERS) as literature:
        project.environment.update(literature.environment)
        yield project


# Verbs and flags


def run_program(*args):
    return subprocess.run([PROGRAM, *args], capture_output=True, text=True, timeout=TIMEOUT)


def parses(*args):
    return run_program(*args, "-h").returncode == 0


def accepted_forms(verb, flag, option):
    """The forms of an option that `-h` does not show, found by trying each on the parser."""
    values = option.get("values", [option.get("default", "1")])
    forms = {"repeated": [f"{flag}={values[0]}"] * 2}
    if "values" in option:
        forms["upper case"] = [f"{flag}={values[0].upper()}"]
    if "values" in option or "," in values[0]:
        forms["with commas"] = [f"{flag}={values[0]},{values[-1]}"]
    return [form for form, args in forms.items() if parses(verb, *args)]


def test_the_program_keeps_its_verbs():
    text = run_program("-h").stdout
    check("flags/program", {"verbs": usage.verbs(text), **usage.clap_flags(text)})


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_keeps_its_flags_with_their_values_and_defaults(verb):
    flags = usage.clap_flags(run_program(verb, "-h").stdout)
    for flag, option in flags["options"].items():
        if "default" in option and not parses(verb, f"{flag}={option['default']}"):
            del option["default"]  # It is a description, such as "half".
        if option["takes_value"] and (forms := accepted_forms(verb, flag, option)):
            option["forms"] = forms
    check(f"flags/{verb}", flags)


def test_lake_runs_the_program_and_the_score_script(project):
    args = ["Peano", "--format=json"]
    for command in [["exe", "interesting", "score"], ["run", "interesting/score"]]:
        printed = project.run("lake", *command, *args).stdout
        assert json.loads(printed) == project.json("score", "Peano")


# Exit codes

EXITS = {
    "score": ["Peano", "Peano --format=csv", "Missing", "Peano --given=missing", "--top=1 --all"],
    "explain": ["N.add_comm Peano", "missing Peano", ""],
    "review": [
        "--base=main",
        "--base=missing",
        "--from=missing.json",
        "",
        "--base=main --fail-on=sorry",
        "--base=main --fail-on=duplicate,instance",
        "--base=main --fail-on=unused_private",
        "--base=main --fail-on=unused-private",
        "--base=main --fail-on=unused",
        "--base=main --fail-on=changed_statement",
        "--base=main --fail-on=changed-statement",
        "Stacks --base=main --fail-on=sorry",
    ],
    "report": ["Peano --out=-", "Peano -o report.html", "Missing", "--source-url=nowhere"],
    "predict": [f"Peano '--statement={COMM}'", "Peano --statement=missing", ""],
    "suggest": ["Missing", "Stacks --about=missing", "--seconds=0"],
    "discover": ["Missing --out=never", "Stacks"],
    "judge": ["missing", ""],
    "prove": ["Stacks", "Missing", "Stacks --batch=missing.jsonl"],
    "reward": ["Stacks", "Missing", "Stacks --batch=missing.jsonl"],
    "hardness": ["", "missing.md", "notes.jsonl --map=map.html", "bad.json"],
    "ground": ["Stacks --title=Reversal", "Stacks --paper=10.1000/none", "Stacks"],
    "dataset": ["Missing", "Peano --premise-sets", "--train-sets=1"],
    "evaluate": ["Missing", "--pool=pool.jsonl"],
    "doctor": [""],
}


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_keeps_its_exit_codes(project, verb):
    """Each command also keeps whether it prints a result: errors go to the standard error."""
    outcomes = {}
    for args in [*EXITS[verb], "--no-such-flag"]:
        result = project.cli(verb, *shlex.split(args), status=None, input="")
        outcomes[f"{verb} {args}".strip()] = {
            "exit": result.returncode,
            "prints": bool(result.stdout),
        }
    check(f"exits/{verb}", outcomes)


# JSON, JSON lines, SARIF and CSV


def scripted(kind, prompt):
    """A language model's reply to each kind of prompt."""
    if kind == "invent":
        return "```lean\ndef twice (s : Stack) : Stack := s.glue s\n```\n" + chat.proposed(HARD)
    if kind == "foresee":
        claim = {"theorems": ["Stack.turn_turn"], "papers": [1]}
        return chat.foreseen(
            claim | {"claim": "Depths add.", "lean": DEPTHS},
            claim | {"claim": "Gluing commutes.", "lean": FALSE},
            claim | {"claim": "The same holds for queues."},
        )
    return {
        "propose": chat.proposed(DEPTHS, "∀ (s : Stack), s.depth ≤ 1", TURNED),
        "containment": chat.contained(2),
        "cohort": chat.graded(4, 1),
        "ranking": chat.ranked([0, 1]),
    }[kind]


@dataclass
class Output:
    """Commands with one form of output. Together they show each field with each of its types."""

    commands: list[str]
    # The paths of the fields whose values a program would branch on.
    values: list[str] = field(default_factory=list)
    # The requests on the standard input.
    requests: list[object] = field(default_factory=list)
    with_model: bool = False


GLUE = ["Stack.turn_glue"]
OUTPUTS = {
    "score": Output(
        ["score Branch --format=json", "score Peano --given=N.z_add --format=json"],
        [".premises"],
    ),
    "explain": Output(
        [
            "explain N.add_comm Peano --given=N.z_add --format=json",
            "explain N.add Peano --format=json",
        ]
    ),
    "review": Output(
        ["review --base=main --format=json"], [".findings[].kind", ".theorems[].status"]
    ),
    "review-sarif": Output(
        ["review --base=main --format=sarif --fail-on=sorry"],
        [".version", ".runs[].results[].ruleId", ".runs[].results[].level"],
    ),
    "predict": Output(
        [
            f"predict Peano '--statement={COMM}' --provider=embedded --format=json{given}"
            for given in ["", " --given=N.add_comm"]
        ],
        [".predicted", ".provider"],
    ),
    "predict-batch": Output(
        ["predict Peano --batch=-"],
        requests=[
            {"id": 1, "statement": COMM},
            {"id": "two", "statement": COMM, "given": ["N.add_comm"]},
            {"statement": "1 +"},
        ],
    ),
    "suggest": Output(
        [
            "suggest Stacks --about=Stack.depth --seconds=29 --top=0 --offline --format=json",
            "suggest Stacks --topic=stack --seconds=4 --top=0 --format=json",
        ],
        with_model=True,
    ),
    "prove": Output(
        ["prove Stacks --seconds=29 --jobs=1"],
        [".status", ".prover"],
        [
            {"id": 1, "statement": DEPTHS, "given": GLUE},
            {
                "id": "two",
                "statement": "∀ s : Stack, s.glue .empty = s",
                "proof": "Stack.glue_empty",
            },
            {"statement": HARD, "proof": "by simp"},
            {"statement": FALSE},
            {"statement": "missing"},
            {},
        ],
    ),
    "reward": Output(
        ["reward Stacks --seconds=60 --jobs=1"],
        [".reason"],
        [
            {"id": 1, "given": GLUE, "statement": FALSE},
            {"id": "two", "given": GLUE, "response": chat.proposed("∀ s : Stack, s.turn = s.turn")},
            {"given": GLUE, "response": "no tags"},
            {"given": GLUE, "statement": "missing"},
            {"given": GLUE, "statement": "∀ l : List Bool, l.reverse.length ≤ 3"},
            {"given": GLUE, "statement": "∀ a b : Stack, (a.glue b).turn = b.turn.glue a.turn"},
            {},
        ],
    ),
    "hardness": Output(
        [
            "hardness --format=json",
            "hardness --reference=reference.csv --format=json",
            "hardness notes.jsonl bad.json --theorems=notes.jsonl --format=json",
        ],
        [".conjectures[].domain"],
    ),
    "ground": Output(
        [
            "ground Stacks --paper=2001.00001 --jobs=1 --format=json",
            "ground Stacks --title=Reversal --references=refs.bib --offline --format=json",
        ],
        [".claims[].status"],
        with_model=True,
    ),
    "dataset": Output(["dataset Chain --groups=60"], [".role", ".split"]),
    "dataset-premise-sets": Output([shlex.join(sample.PREMISE_SETS)], [".split"]),
    "evaluate": Output(
        ["evaluate Chain --groups=40 --provider=embedded --compare=embedded --format=json"],
        [".predictors[].name"],
    ),
    "evaluate-docstrings": Output(
        ["evaluate Stacks Branch --docstrings --format=json"], [".methods[].name"]
    ),
    "evaluate-pool": Output(
        ["evaluate Stacks --pool=pool.jsonl --cutoff=2023 --format=json"],
        [".queries[].name"],
        with_model=True,
    ),
    "doctor": Output(["doctor --format=json"], [".ok", ".checks[].name"]),
}


def describe(documents, values=()):
    """The types of all fields, and the values of those at the paths `values` and of `schema`."""
    found = {}
    for document in documents:
        for path, value in leaves(document):
            if path in [".schema", *values] and value not in found.setdefault(path, []):
                found[path].append(value)
    return {"values": found, "fields": field_types(documents)}


def observe(project, output):
    """Runs the commands of `output`, and describes their exit codes and what they print."""
    exits, documents = {}, []
    with Endpoint(scripted) as endpoint:
        options = {"input": json_lines(output.requests), "status": None}
        options["env"] = endpoint.environment if output.with_model else {}
        for command in output.commands:
            result = project.cli(*shlex.split(command), **options)
            assert result.stdout, result.stderr
            exits[command] = result.returncode
            texts = [result.stdout] if "--format" in command else result.stdout.splitlines()
            documents += map(json.loads, texts)
    return {"exits": exits} | describe(documents, output.values)


@pytest.mark.parametrize("name", OUTPUTS)
def test_json_keeps_its_fields_and_their_types(project, name):
    check(f"json/{name}", observe(project, OUTPUTS[name]), output_losses)


def test_discover_and_judge_keep_the_fields_of_their_json_and_of_run_json(project):
    discover = (
        "discover Stacks --about=Stack.depth --out=run --rounds=1 --candidates=3 --seconds=29"
    )
    command = f"{discover} --llm=propose --llm-candidates=3 --format=json"
    check("json/discover", observe(project, Output([command], with_model=True)), output_losses)
    run = json.loads((project.root / "run/run.json").read_text())
    files = [path.name for path in sorted((project.root / "run").glob("[!.]*"))]
    values = [".format", ".rounds[].stage", ".rounds[].candidates[].fate"]
    check("json/run", {"files": files} | describe([run], values), output_losses)

    # `judge` names a theorem of the library only if it finds one.
    run["rounds"][0]["candidates"][0]["statement"] = "∀ (s : Stack), s.turn.turn = s"
    project.write("known/run.json", json.dumps(run))
    commands = [
        "judge run known --comparisons=2 --format=json",
        "judge known --offline --format=json",
    ]
    check("json/judge", observe(project, Output(commands, with_model=True)), output_losses)


@pytest.mark.parametrize("command", ["score Peano", "hardness", "hardness notes.jsonl"])
def test_csv_keeps_each_column_in_its_place(project, command):
    header = next(csv.reader(project.cli(*command.split(), "--format=csv").stdout.splitlines()))
    name = command.replace(" ", "-").removesuffix(".jsonl")
    check(f"csv/{name}", {str(place): column for place, column in enumerate(header)})


def test_github_annotations_keep_their_levels_places_and_titles(project):
    printed = project.cli("review", "--base=main", "--format=github").stdout
    heads = [line.split("::")[1] for line in printed.splitlines() if line.startswith("::")]
    check("annotations", heads)


# Environment variables


class Listener(Loopback):
    """Refuses every request, and keeps the first."""

    first = None

    def respond(self, target, headers, body):
        self.first = self.first or {"target": target, "headers": headers, "body": body or {}}
        return Raw(403)


# A command for each service, and the variables that set the service up. URL stands for the mock.
SERVICES = {
    "llm": (
        "ground Stacks --title=Reversal",
        {
            "INTERESTING_LLM_URL": "URL",
            "INTERESTING_LLM_MODEL": "my-model",
            "INTERESTING_LLM_KEY": "my-key",
            "INTERESTING_LLM_REPLY_TOKENS": "123",
        },
    ),
    "embeddings": (
        "hardness --statement=Primes",
        {
            "INTERESTING_EMBEDDINGS_URL": "URL",
            "INTERESTING_EMBEDDINGS_MODEL": "my-model",
            "INTERESTING_EMBEDDINGS_KEY": "my-key",
        },
    ),
    "scholar": (
        "ground Stacks --paper=2001.00001",
        {"INTERESTING_SCHOLAR_URL": "URL", "INTERESTING_SCHOLAR_KEY": "my-key"},
    ),
    "hub": (
        "hardness --statement=Primes",
        {"HF_ENDPOINT": "URL", "INTERESTING_EMBEDDINGS_URL": ""},
    ),
}


@pytest.mark.parametrize("service", SERVICES)
def test_the_variables_of_a_service_reach_its_request(project, tmp_path, service):
    command, variables = SERVICES[service]
    with Listener() as listener:
        env = {
            name: text.replace("URL", f"{listener.origin}/my") for name, text in variables.items()
        }
        env |= dict.fromkeys(["XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"], str(tmp_path))
        result = project.cli(*command.split(), status=None, env=env)
    assert listener.first, result.stderr
    sent = listener.first["headers"] | listener.first["body"]
    shown = ["authorization", "x-api-key", "model", "max_tokens"]
    request = {"path": listener.first["target"].partition("?")[0]}
    check(f"environment/{service}", request | {key: sent[key] for key in shown if key in sent})


def test_limits_and_library_paths_are_read_from_their_variables(project, tmp_path):
    """A variable counts as read if a command fails on a bad value, and names it or the value."""
    commands = {
        f"INTERESTING_{service}_{limit}": SERVICES[service.lower()][0].split()
        for service in ["LLM", "EMBEDDINGS"]
        for limit in ["REQUESTS", "TOKENS", "TIMEOUT", "PARALLEL"]
    }
    predict = ["predict", "Peano", "--statement", COMM]
    commands["ORT_DYLIB_PATH"] = [*predict, "--provider=cpu"]
    commands["INTERESTING_WEBGPU_PLUGIN"] = [*predict, "--provider=webgpu"]
    bad, read = str(tmp_path / "missing"), []
    with Endpoint(scripted) as endpoint:
        for name, command in commands.items():
            env = endpoint.environment | sample.ONNX_RUNTIME | {name: bad}
            result = project.cli(*command, status=None, env=env)
            if (
                result.returncode == 1
                and (bad if command[0] == "predict" else name) in result.stderr
            ):
                read.append(name)
    check("environment/read", read)


# Lean


def test_the_lean_options_and_api_keep_their_types(project):
    project.write("Signatures.lean", (CLIENTS / "Signatures.lean").read_text())
    check("lean", json.loads(project.run("lake", "lean", "Signatures.lean").stdout))


@pytest.mark.parametrize("header", ["", "module\n"], ids=["plain", "module"])
def test_each_lean_command_still_runs_and_answers(project, header):
    text = header + (CLIENTS / "Client.lean").read_text()
    project.write("Client.lean", text)
    printed = project.run("lake", "lean", "Client.lean", "--", "--json").stdout
    answered = {json.loads(line)["pos"]["line"] for line in printed.splitlines()}
    assert answered >= {n for n, line in enumerate(text.splitlines(), 1) if line.startswith("#")}


# C


@pytest.mark.parametrize(
    "headers", [*RELEASES, CHECKOUT / "include"], ids=lambda folder: folder.name
)
def test_a_c_program_links_and_runs_the_command_line(tmp_path, headers):
    """With a release's header this tests the binary interface, and with today's the source."""
    client, library = tmp_path / "client", CHECKOUT / ".lake/build/lib"
    link = [f"-L{library}", f"-Wl,-rpath,{library}", "-linteresting_core"]
    compile = ["cc", "-Wall", "-Werror", f"-I{headers}", CLIENTS / "client.c", "-o", client]
    subprocess.run([*compile, *link], check=True, timeout=TIMEOUT)
    commands = [["hardness", "--format=json"], ["hardness", "missing.md"], ["--no-such-flag"]]
    for status, args in enumerate(commands):
        result = subprocess.run([client, *args], capture_output=True, text=True, timeout=TIMEOUT)
        assert (result.returncode, result.stdout) == (status, run_program(*args).stdout)


# The trainer and the actions


def test_the_trainer_keeps_its_flags_and_defaults():
    command, env = [sys.executable, CHECKOUT / "training", "--help"], {"COLUMNS": "1000"}
    text = subprocess.check_output(command, env=os.environ | env, text=True, timeout=TIMEOUT)
    check("trainer", usage.argparse_flags(text.replace(f"{CHECKOUT}{os.sep}", "")))


@pytest.mark.parametrize(
    ("name", "file"), [("review", "action.yml"), ("comment", "comment/action.yml")]
)
def test_an_action_keeps_its_inputs_outputs_and_artifact(name, file):
    action = yaml.safe_load((CHECKOUT / file).read_text())
    inputs, steps = action.get("inputs", {}), action["runs"]["steps"]
    offered = {
        "defaults": {key: spec.get("default") for key, spec in inputs.items()},
        "required": " ".join(key for key, spec in inputs.items() if spec.get("required")),
        "outputs": list(action.get("outputs", {})),
        "artifacts": [s["with"]["name"] for s in steps if "-artifact@" in s.get("uses", "")],
    }
    check(f"actions/{name}", offered)


# The comparison itself


@pytest.mark.parametrize(
    ("today", "passes"),
    [
        (
            {"--rule": {"default": "all", "values": ["new", "all"], "short": "-r"}, "--new": {}},
            True,
        ),
        ({"--rules": {"default": "all", "values": ["all"]}}, False),
        ({"--rule": {"default": "new", "values": ["all"]}}, False),
        ({"--rule": {"default": "all", "values": ["new"]}}, False),
        ({"--rule": {"values": ["all"]}}, False),
    ],
)
def test_the_comparison_of_flags_allows_only_additions(today, passes):
    recorded = {"--rule": {"default": "all", "values": ["all"]}}
    assert (recordings.losses(recorded, today) == []) == passes


@pytest.mark.parametrize(
    ("rows", "passes"),
    [
        ([{"lines": 2, "of": "b", "new": 0}], True),
        ([], False),
        ([{"line": 1, "of": "a"}], False),
        ([{"lines": 1.0, "of": "a"}], False),
        ([{"lines": 1, "of": "a"}, {"lines": None, "of": "a"}], False),
        ([{"lines": 1, "of": None}], False),
    ],
)
def test_the_comparison_of_json_allows_only_additions(rows, passes):
    recorded = describe([{"rows": [{"lines": 1, "of": "a"}, {"lines": 1, "of": None}]}])
    assert (output_losses(recorded, describe([{"rows": rows}])) == []) == passes
