name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  leans:
    runs-on: ubuntu-latest
    outputs:
      versions: ${{ steps.read.outputs.versions }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: read
        name: List the tested Lean, and those that the lakefile names
        run: |
          tested=$(sed 's/.*:v//' tested-toolchain)
          others=$(sed -n 's/^def archivedLeans := //p' lakefile.lean)
          echo "versions=$(jq -c --arg tested "$tested" '[$tested] + .' <<< "$others")" >> "$GITHUB_OUTPUT"

  pack:
    needs: leans
    strategy:
      fail-fast: false
      matrix:
        lean: ${{ fromJSON(needs.leans.outputs.versions) }}
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # An archive runs where the C library is no older than it was in the build. This one's is 2.28.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'almalinux:8' || null }}
    defaults:
      run:
        shell: bash
    steps:
      - if: runner.os == 'Linux'
        name: Install a compiler, git and Rust in the container
        run: |
          dnf install -y gcc git
          curl -sSfL https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: echo "leanprover/lean4:v$LEAN_VERSION" > lean-toolchain
        env:
          LEAN_VERSION: ${{ matrix.lean }}
      # This installs elan, and the Lean that lean-toolchain names.
      - uses: leanprover/lean-action@v1
        with:
          auto-config: false
          use-github-cache: false
          use-mathlib-cache: false
      - run: lake build
      - if: runner.os == 'Windows'
        run: cp .lake/build/lib/interesting_core.dll .lake/build/bin
      - run: cp LICENSE .lake/build && lake pack
      - run: lake build InterestingTest
      - run: .lake/build/bin/interesting doctor
      - run: .lake/build/bin/interesting score Init.Data.Nat --top 5
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}-${{ matrix.lean }}
          path: .lake/interesting-*.tar.gz
          include-hidden-files: true
          if-no-files-found: error
