"""`prove`, `reward` and `discover` on a Ray cluster of two nodes."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from harness.cluster import local_cluster
from harness.project import PROGRAM
from interesting import Client, Goal, InterestingError, Proposal
from interesting.cluster import Cluster, Discovery

LAWS = [f"∀ s t : Stack Nat, (s.glue t).depth + {n} = s.depth + t.depth + 1" for n in [1, 2]]
LAWS += ["∀ s : Stack Nat, s.glue .empty = s", "∀ s : Stack Nat, s.height = 0"]
GOALS = [Goal(law) for law in LAWS]
PROPOSALS = [Proposal(statement=law, given=["Stack.glue"]) for law in LAWS] * 10
OPTIONS = ["--about=Stack.glue", "--candidates=4", "--definitions=0", "--seconds=300", "--offline"]


def discoveries_in(folder):
    processes = [process.info for process in psutil.process_iter(["cmdline", "cwd", "nice"])]
    here = [info for info in processes if info["cwd"] == str(folder)]
    return [info for info in here if (info["cmdline"] or [])[:2] == [str(PROGRAM), "discover"]]


def up_to_rounding(reward):
    """The network computes in single precision, and its rounding depends on the batch."""
    return {
        name: pytest.approx(value, rel=1e-5) if isinstance(value, float) else value
        for name, value in vars(reward).items()
    }


def test_two_nodes_give_the_results_of_one_machine_though_one_is_killed(make, stacks, caplog):
    project = make({"A.lean": (stacks.root / "A.lean").read_text()}, requires="").build()
    with Client(project.root, ["A"], PROGRAM, jobs=1) as client:
        proofs, rewards = client.prove(GOALS, seconds=300), client.reward(PROPOSALS, test=True)
        client.run("discover", *OPTIONS, "--rounds=2", "--jobs=1", "--out=alone")
    assert [proof.status for proof in proofs] == ["proved", "false", "proved", "invalid"]
    runs = [Discovery(project.root / name, 2, OPTIONS) for name in ["first", "second"]]

    with local_cluster(2) as (nodes, workers), Cluster(client) as cluster:
        assert cluster.prove(GOALS, seconds=300) == proofs
        answers = cluster.reward(PROPOSALS, test=True)
        assert list(map(vars, answers)) == list(map(up_to_rounding, rewards))
        with pytest.raises(InterestingError, match="no-such-flag"):
            cluster.discover([Discovery(project.root / "never", 1, ["--no-such-flag"])])
        with ThreadPoolExecutor() as threads:
            discovering = threads.submit(cluster.discover, runs)
            while len(running := discoveries_in(project.root)) < 2:
                assert not discovering.done(), discovering.result()
                time.sleep(0.05)
            nodes.remove_node(workers[0], allow_graceful=False)
            discovering.result()
        assert {info["nice"] for info in running} == {psutil.Process().nice()}
        assert "An actor was lost" in caplog.text
        assert cluster.prove(GOALS, seconds=300) == proofs

    alone = json.loads((project.root / "alone/run.json").read_text())
    assert "theorem" in (project.root / "alone/Discovered.lean").read_text()
    for run in runs:
        assert json.loads((run.out / "run.json").read_text())["rounds"] == alone["rounds"]
