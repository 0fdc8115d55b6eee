#!/usr/bin/env bash
# Prints the step's outputs: the `folder` for the model's replies, and a `prefix` for their cache
# keys if this run may keep them.
set -euo pipefail

# The home folder of a self-hosted runner would pass replies from one job to any other.
echo "folder=$RUNNER_TEMP/proofread-cache"

# Replies quote unpublished text, and a forged one would silence a review. Only `pull_request`
# gives a cache that no other pull request can read or write: the other events use the default
# branch's, which every fork can read. A fork writes to its own pull request's, so it gets none.
if [[ $GITHUB_EVENT_NAME == pull_request && $HEAD_REPOSITORY == "$GITHUB_REPOSITORY" ]]; then
  # GITHUB_REF is the merge ref, and keeps a key from matching one in a wider scope by accident.
  echo "prefix=proofread-replies-$GITHUB_JOB-${GITHUB_REF//\//-}-"
fi
