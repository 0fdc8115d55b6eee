#!/usr/bin/env bash
# Runs `proofread ci`, and sets the output `has-new-replies` if the cache is worth saving.
set -euo pipefail -o noglob

replies() { find "$CACHE_FOLDER" -type f | sort; }

mkdir -p "$CACHE_FOLDER"
before=$(replies)
status=0
# shellcheck disable=SC2086 # ARGS is a list of words.
proofread ci --fail-on "$FAIL_ON" $ARGS || status=$?
[[ $(replies) == "$before" ]] || echo "has-new-replies=true" >>"$GITHUB_OUTPUT"
exit "$status"
