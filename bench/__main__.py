"""Runs the benchmarks that are named, or all, and prints the tables of `docs`."""

import subprocess
import sys

from bench import (
    agent,
    build,
    cli,
    cluster,
    discover,
    editor,
    graph,
    ground,
    prove,
    published,
    rediscovery,
    significance,
    suggest,
)

ALL = [cli.score, cli.review, graph.graph, editor.editor, editor.cancel, editor.quiet]
ALL += [editor.conjectures]
ALL += [cli.scale, editor.editor_at_scale, editor.editor_on_mathlib]
ALL += [rediscovery.rediscovery, rediscovery.tuning, suggest.fresh, suggest.programs]
ALL += [significance.significance, prove.prove, published.published, agent.agent]
ALL += [ground.ground, ground.retrieval]
ALL += [discover.growth, discover.rules, discover.rewards, cluster.cluster]
ALL += [build.builds]
BY_NAME = {benchmark.__name__: benchmark for benchmark in ALL}

# A process inherits its parent's peak memory, so each benchmark starts from a small one.
RUN = "from {0.__module__} import {0.__name__} as benchmark; benchmark()"

if unknown := set(sys.argv[1:]) - BY_NAME.keys():
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BY_NAME)}.")
print(
    "| Work | Time, memory | Baseline | Time, memory | Ratio |\n|---|--:|---|--:|--:|", flush=True
)
for name in sys.argv[1:] or BY_NAME:
    subprocess.run([sys.executable, "-c", RUN.format(BY_NAME[name])], check=True)
