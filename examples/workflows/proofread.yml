# Reviews every pull request, and obeys `/review` and `/fix` in its comments.
name: proofread

on:
  pull_request:
    types: [opened, reopened, ready_for_review, synchronize, edited]
  issue_comment:
    types: [created]

permissions: {}

jobs:
  review:
    if: >-
      github.event_name == 'pull_request' ||
      github.event.issue.pull_request && startsWith(github.event.comment.body, '/review')
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write
    # Runs take turns, since two at once could not see each other's comments.
    # The run for an edited title or description posts nothing, so it has a group of its own.
    concurrency:
      group: >-
        proofread-${{ github.event.pull_request.number || github.event.issue.number
        }}${{ github.event.action == 'edited' && !github.event.changes.base && '-edited' || '' }}
      # Without this, a new run cancels the one that waits. Enterprise Server lacks the key.
      queue: max
    steps:
      - uses: OWNER/proofread@v0.1.0
        with:
          # All optional. Without a model and its key, only the rules run.
          model: ${{ vars.PROOFREAD_MODEL }}
          api-key: ${{ secrets.PROOFREAD_API_KEY }}
          banned: ${{ secrets.PROOFREAD_BANNED }}

  # Only `/fix` writes to the repository. Delete this job to go without it.
  fix:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/fix')
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    concurrency:
      group: proofread-${{ github.event.issue.number }}
      queue: max
    steps:
      - uses: OWNER/proofread@v0.1.0
        with:
          model: ${{ vars.PROOFREAD_MODEL }}
          api-key: ${{ secrets.PROOFREAD_API_KEY }}
          banned: ${{ secrets.PROOFREAD_BANNED }}
