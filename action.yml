name: Review theorems
description: >-
  Annotates a pull request to a built Lake project with duplicates, sorries and changed statements,
  and ranks its theorems in the job's summary. It needs no write token.
branding: { icon: bar-chart-2, color: blue }

inputs:
  base:
    description: The commit or branch to compare with.
    default: ${{ github.event.pull_request.base.sha }}
  modules:
    description: The modules to review, separated by spaces. By default, the default targets.
    default: ""
  fail-on:
    description: The kinds of finding that fail the job, separated by commas.
    default: ""
  directory:
    description: The folder of the lakefile.
    default: .

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install"'
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
    - id: review
      shell: bash
      working-directory: ${{ inputs.directory }}
      run: '"$GITHUB_ACTION_PATH/action/review"'
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        BASE: ${{ inputs.base }}
        MODULES: ${{ inputs.modules }}
        FAIL_ON: ${{ inputs.fail-on }}
    - if: ${{ !cancelled() && steps.review.outputs.saved }}
      uses: actions/upload-artifact@v7
      with:
        name: interesting-review
        path: ${{ steps.review.outputs.saved }}
        overwrite: true
        retention-days: 7
