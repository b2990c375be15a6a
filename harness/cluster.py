"""A Ray cluster on this machine, whose nodes can be killed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ray
from ray.cluster_utils import Cluster

from harness.project import CHECKOUT

OBJECT_STORE_BYTES = 80_000_000


@contextmanager
def local_cluster(nodes: int) -> Iterator[tuple[Any, list[Any]]]:
    """A cluster that this process has joined, and its worker nodes, which have one core each."""
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", PYTHONPATH=str(CHECKOUT / "python"))
    # By default Ray's workers yield to any other process, and searches then run out of time.
    os.environ["RAY_worker_niceness"] = "0"  # noqa: SIM112
    cluster = Cluster()
    options = {"object_store_memory": OBJECT_STORE_BYTES, "include_dashboard": False}
    try:
        cluster.add_node(num_cpus=0, **options)
        workers = [cluster.add_node(num_cpus=1, **options) for _ in range(nodes)]
        ray.init(address=cluster.address)
        yield cluster, workers
    finally:
        ray.shutdown()
        cluster.shutdown()
