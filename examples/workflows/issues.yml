# Sorts new issues, obeys `/approve` and `/reject`, and turns an issue into a pull request on `/resolve`.
name: proofread issues

on:
  issues:
    types: [opened, labeled, assigned]
  issue_comment:
    types: [created]
  # A daily sweep takes the issues whose events were lost.
  schedule:
    - cron: "17 3 * * *"

permissions: {}

jobs:
  triage:
    if: >-
      github.event_name == 'schedule' || github.event.action == 'opened' ||
      !github.event.issue.pull_request &&
      (startsWith(github.event.comment.body, '/approve') || startsWith(github.event.comment.body, '/reject'))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    concurrency:
      group: proofread-triage-${{ github.event.issue.number }}
      # Without this, a new run cancels the one that waits. Enterprise Server lacks the key.
      queue: max
    steps:
      - uses: OWNER/proofread@v0.1.0
        with:
          triage: true
          model: ${{ vars.PROOFREAD_MODEL }}
          api-key: ${{ secrets.PROOFREAD_API_KEY }}
          banned: ${{ secrets.PROOFREAD_BANNED }}

  # Only `resolve` writes to the repository. Delete this job to go without it.
  resolve:
    if: >-
      github.event.action == 'labeled' || github.event.action == 'assigned' ||
      !github.event.issue.pull_request && startsWith(github.event.comment.body, '/resolve')
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      issues: write
      pull-requests: write
    concurrency:
      group: proofread-resolve-${{ github.event.issue.number }}
      queue: max
    steps:
      # Optional. With a clone, searching the files takes no API requests.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/proofread@v0.1.0
        with:
          resolve: true
          model: ${{ vars.PROOFREAD_MODEL }}
          api-key: ${{ secrets.PROOFREAD_API_KEY }}
          banned: ${{ secrets.PROOFREAD_BANNED }}
