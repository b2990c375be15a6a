"""Runs the benchmarks that are named, or all, and prints the table of `docs/performance.md`."""

import sys

from bench import cli, editor, graph

ALL = [cli.score, cli.review, graph.graph, editor.editor, editor.cancel, editor.quiet]
ALL += [cli.scale, editor.editor_at_scale]
BY_NAME = {benchmark.__name__: benchmark for benchmark in ALL}

if unknown := set(sys.argv[1:]) - BY_NAME.keys():
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BY_NAME)}.")
print("| Work | Time, memory | Baseline | Time, memory | Ratio |\n|---|--:|---|--:|--:|")
for name in sys.argv[1:] or BY_NAME:
    BY_NAME[name]()
