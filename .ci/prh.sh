#!/usr/bin/env bash
# The real prh and `proofread check --fix` must make the same text of the same rules.
set -euo pipefail

npm install --silent --no-audit --no-fund --prefix .tools/prh prh@6.1.0
prh=$PWD/.tools/prh/node_modules/.bin/prh
proofread=$(realpath "${PROOFREAD:?}")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp tests/prh/* "$scratch"
cd "$scratch"
cp post.txt theirs.md
cp post.txt ours.md
echo 'import = ["prh.yml"]' >proofread.toml

"$prh" --rules prh.yml --replace theirs.md
"$proofread" check --fix --fail-on never ours.md
if cmp --silent post.txt theirs.md; then
    echo "prh changed nothing" >&2
    exit 1
fi
diff theirs.md ours.md
