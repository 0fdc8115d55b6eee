#!/usr/bin/env bash
# Runs the action's installer against releases in a folder. $PROOFREAD is the binary to release.
set -euo pipefail

RUNNER_TEMP=$(mktemp -d)
trap 'rm -rf "$RUNNER_TEMP"' EXIT
export RUNNER_TEMP RUNNER_OS=Linux RUNNER_ARCH=X64 ACTION_REPOSITORY=acme/proofread
export GITHUB_ACTION_PATH=$PWD GITHUB_PATH=$RUNNER_TEMP/path GITHUB_SERVER_URL=file://$RUNNER_TEMP

version=$("$PROOFREAD" --version | cut -d ' ' -f 2)
release=$RUNNER_TEMP/$ACTION_REPOSITORY/releases/download/v$version
archive=$release/proofread-x86_64-unknown-linux-musl.tar.gz
mkdir -p "$release" "$RUNNER_TEMP/stub"

# Without a release it builds. A stand-in for cargo records that.
printf '#!/bin/sh\necho "$@" >"%s/built"\n' "$RUNNER_TEMP" >"$RUNNER_TEMP/stub/cargo"
chmod +x "$RUNNER_TEMP/stub/cargo"
PATH=$RUNNER_TEMP/stub:$PATH
action/install.sh >/dev/null 2>&1
grep -q -- '--locked --path \.' "$RUNNER_TEMP/built"
rm "$RUNNER_TEMP/built" "$GITHUB_PATH"

refuses() {
  if action/install.sh >/dev/null 2>&1 || [[ -e $GITHUB_PATH ]]; then
    echo "the installer accepted an archive $1" >&2
    exit 1
  fi
}
tar -c -C "$(dirname "$PROOFREAD")" proofread | gzip -1 >"$archive"
refuses "without a checksum"
echo other | sha256sum >"$archive.sha256"
refuses "with a wrong checksum"

sha256sum "$archive" >"$archive.sha256"
action/install.sh
"$(cat "$GITHUB_PATH")/proofread" --version >/dev/null
[[ ! -e $RUNNER_TEMP/built ]]
