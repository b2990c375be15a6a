name: Theorem comment

on:
  workflow_run:
    workflows: [Theorem review]
    types: [completed]

# This job can write, so it checks nothing out.
permissions:
  actions: read
  pull-requests: write

concurrency: comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/interesting/comment@v0.1.0
