"""Drives the product as a user would, for the end-to-end tests and the benchmarks."""

import os

# This keeps a test's Ray cluster on the loopback interface. Ray reads it when it is imported.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
