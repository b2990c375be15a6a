"""The benchmarks. Each puts a piece of work beside its baseline, measured in the same run."""
