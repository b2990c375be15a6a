name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        # An archive runs where the C library is no older than it is here.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # This installs elan, and the Lean that lean-toolchain names.
      - uses: leanprover/lean-action@v1
        with:
          auto-config: false
          use-github-cache: false
          use-mathlib-cache: false
      - run: lake build --wfail
      - if: runner.os == 'Windows'
        run: cp .lake/build/lib/interesting_core.dll .lake/build/bin
      - run: cp LICENSE .lake/build && lake pack
      - run: lake build --wfail InterestingTest
      - run: .lake/build/bin/interesting score Init.Data.Nat --top 5
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: .lake/interesting-*.tar.gz
          include-hidden-files: true
          if-no-files-found: error

  # A platform that fails gets no archive, and its users build from source.
  publish:
    needs: pack
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
