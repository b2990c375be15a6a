# Each target sets up what it needs.
run := scripts/with-toolchain
python := .tools/python/bin/python
export PATH := $(CURDIR)/.tools/python/bin:$(PATH):$(CURDIR)/.tools/actionlint/bin:$(CURDIR)/.tools/nodejs/bin

# Checks run side by side. Cargo must not take this for a limit of its own.
MAKEFLAGS += --jobs=2
unexport MAKEFLAGS MFLAGS

.PHONY: toolchain build demo test test-lean test-rust lint bench header web

toolchain:
	$(run) true

build: toolchain
	$(run) lake build --wfail

demo: build
	$(run) lake exe interesting highlights Init Std --top 12
	$(run) lake exe interesting score Init Std --top 8
	$(run) lake exe interesting explain Nat.gcd_mul_lcm Init --top 8

test: test-lean lint test-rust

test-lean: build .tools/ready
	$(run) lake build --wfail InterestingTest
	$(run) $(python) -m pytest

test-rust: build
	$(run) cargo test --locked --release --target-dir .lake/cargo

lint: toolchain .tools/ready
	$(run) cargo fmt --all --check
	$(run) cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	$(run) lean -DwarningAsError=true -Dlinter.missingDocs=true tests/oracle/Parse.lean
	$(run) lean -DwarningAsError=true -Dlinter.missingDocs=true bench/Constants.lean
	$(run) lean -DwarningAsError=true -Dlinter.missingDocs=true bench/Compare.lean
	$(run) lean -DwarningAsError=true -Dlinter.missingDocs=true bench/Subjects.lean
	$(python) -m ruff check
	$(python) -m ruff format --check
	$(python) -m mypy
	env npm run --prefix web --silent lint
	env shellcheck --shell bash .ci/run scripts/* action/install action/review
	env actionlint .github/workflows/*.yml docs/workflows/*.yml

bench: build .tools/ready
	PYTHONPATH=$(CURDIR)/python $(run) $(python) -m bench $(ONLY)

header:
	INTERESTING_WRITE_HEADER=1 $(run) cargo test --locked header

web: .tools/ready
	env npm run --prefix web --silent build

.tools/ready: tests/requirements.txt training/requirements.txt $(wildcard python/*.txt) web/package-lock.json
	scripts/test-tools
	touch $@
