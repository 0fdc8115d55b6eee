#!/usr/bin/env bash
# archive.sh FOLDER TARGET: packs the binary in FOLDER and the notices into dist/, with a checksum.
set -euo pipefail
folder=$1 target=$2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -R LICENSE-* licenses README.md "$stage"
mkdir -p dist
dist=$PWD/dist

if [[ $target == *windows* ]]; then
  archive=proofread-$target.zip
  cp "$folder/proofread.exe" "$stage"
  (cd "$stage" && 7z a "$dist/$archive" ./*)
else
  archive=proofread-$target.tar.gz
  cp "$folder/proofread" "$stage"
  (cd "$stage" && tar -czf "$dist/$archive" -- *)
fi
(cd dist && openssl dgst -sha256 -r "$archive" >"$archive.sha256")
