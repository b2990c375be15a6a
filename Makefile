# Each target sets up what it needs, inside this checkout.
run := scripts/with-toolchain
venv := .tools/python
python := $(venv)/bin/python

.PHONY: build demo test lint bench header

build:
	$(run) lake build --wfail

demo: build
	$(run) lake exe interesting score Init Std --top 15
	$(run) lake exe interesting explain Nat.gcd_mul_lcm Init --top 8

test: lint build
	$(run) cargo test --locked
	$(run) lake build --wfail InterestingTest
	$(run) $(python) -m pytest

lint: build $(venv)/ready
	$(run) cargo fmt --check
	$(run) cargo clippy --locked --all-targets -- -D warnings
	$(run) lean -DwarningAsError=true -Dlinter.missingDocs=true tests/oracle/Parse.lean
	$(python) -m ruff check
	$(python) -m ruff format --check
	$(python) -m mypy
	$(venv)/bin/shellcheck .ci/run scripts/with-toolchain

bench: build $(venv)/ready
	$(run) $(python) -m bench $(ONLY)

header:
	INTERESTING_WRITE_HEADER=1 $(run) cargo test --locked header

$(venv)/ready: tests/requirements.txt
	python3 -m venv $(venv)
	$(python) -m pip install --quiet --disable-pip-version-check -r $<
	touch $@
