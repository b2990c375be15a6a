name: Comment on theorems
description: >-
  In a workflow_run workflow, keeps one comment with the review on the pull request up to date. It
  runs none of the pull request's code, and takes only names and numbers from its output.

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/../action/install"'
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
    # A build that failed leaves no review.
    - continue-on-error: true
      uses: actions/download-artifact@v8
      with:
        name: interesting-review
        path: ${{ runner.temp }}/interesting-untrusted
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ github.token }}
    - shell: bash
      run: python3 -I "$GITHUB_ACTION_PATH/../action/comment.py"
      env:
        GH_TOKEN: ${{ github.token }}
        PROGRAM: ${{ steps.install.outputs.program }}
        REVIEW: ${{ runner.temp }}/interesting-untrusted/review.json
