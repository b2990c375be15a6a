"""The editor and the web pages pass the cases that the Rust number formats are tested on."""

import json
import subprocess

from conftest import FIXTURES

from harness.project import CHECKOUT

CASES = json.loads((FIXTURES / "number-formats.json").read_text())
COUNTS, SCORES = CASES["theorems"], CASES["interestingness"]
EXPECTED = [text for _, text in COUNTS + SCORES]


def test_in_the_editor(peano):
    calls = [f'counted {number} "theorem"' for number, _ in COUNTS]
    calls += [f"hundredths {value}" for value, _ in SCORES]
    source = "import Interesting\nopen Interesting.Editor.Message\n"
    source += "".join(f"#eval IO.println ({call})\n" for call in calls)
    output = peano.run("lean", "--stdin", input=source, env=peano.environment).stdout
    assert output.splitlines() == EXPECTED


def test_on_the_web_pages():
    esbuild = CHECKOUT / "web/node_modules/.bin/esbuild"
    source = subprocess.check_output([esbuild, CHECKOUT / "web/src/format.ts"], text=True)
    calls = [f'counted({number}, "theorem")' for number, _ in COUNTS]
    calls += [f"score({value})" for value, _ in SCORES]
    source += "".join(f"console.log({call});" for call in calls)
    output = subprocess.check_output(["node", "--input-type=module"], input=source, text=True)
    assert output.splitlines() == EXPECTED
