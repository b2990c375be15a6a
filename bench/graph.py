"""Times exact V on generated graphs, by running the Criterion benchmark `reach`."""

import json
import subprocess

from bench.measure import Sample, process, row
from bench.projects import core
from harness.project import CHECKOUT


def graph() -> None:
    build = ["cargo", "bench", "--locked", "--bench", "reach", "--features", "criterion"]
    build += ["--no-run", "--message-format=json"]
    lines = subprocess.check_output(build, cwd=CHECKOUT).splitlines()
    [program] = [
        message["executable"]
        for message in map(json.loads, lines)
        if message.get("target", {}).get("name") == "reach"
    ]
    project = core()
    project.environment["CRITERION_HOME"] = str(results := project.root / ".lake/criterion")

    def measure(name: str, factor: int = 1) -> Sample:
        peak = process(project, program, "--bench", "--warm-up-time", "1", name).megabytes
        estimates = json.loads((results / name / "new/estimates.json").read_text())
        return Sample(factor * estimates["median"]["point_estimate"] / 1e9, peak)

    for group, edges in [("cited", "1.5"), ("term", "8")]:
        ours, theirs = measure(f"{group}/sweep"), measure(f"{group}/petgraph-hundredth", 100)
        row(f"V of 300,000 nodes, {edges} million edges", ours, "a petgraph walk per node", theirs)
