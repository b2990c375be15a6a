name: Theorem review

on: pull_request

# This job runs the pull request's code, so it can write nothing.
permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: leanprover/lean-action@v1
      - uses: OWNER/interesting@v0.1.0
        with:
          fail-on: sorry
