#!/usr/bin/env bash
# Runs each hook under the real pre-commit. The argument ends their ids: `-system`, or nothing
# for the hooks that are built from the committed source, which takes many minutes.
set -euo pipefail

suffix=${1-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PRE_COMMIT_HOME=$scratch/cache GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com

pre-commit validate-manifest .pre-commit-hooks.yaml
git init -q "$scratch/hooks"
[ -n "$suffix" ] || git archive HEAD | tar -x -C "$scratch/hooks"
cp .pre-commit-hooks.yaml "$scratch/hooks"
git -C "$scratch/hooks" add -A
git -C "$scratch/hooks" commit -qm hooks

# `expect STATUS WANTED UNWANTED COMMAND...`
expect() {
  local status=0 output
  output=$("${@:4}" 2>&1) || status=$?
  if [ "$status" != "$1" ] || [[ $output != *"$2"* ]] || [[ $output == *"$3"* ]]; then
    printf '%s\n' "$PWD: ${*:4}: expected status $1, with '$2' and without '$3'" "$output"
    exit 1
  fi
}

# A repository with one hook installed, and a typo already committed in old.md.
start() {
  git init -q "$scratch/$1"
  cd "$scratch/$1"
  printf 'repos:\n- repo: %s\n  rev: %s\n  hooks:\n  - id: %s\n' \
    "$scratch/hooks" "$(git -C "$scratch/hooks" rev-parse HEAD)" "$1$suffix" >.pre-commit-config.yaml
  printf '[[banned]]\nterm = "Blue Falcon"\n' >proofread.toml
  printf 'An old adress.\n\nFirst.\n\nSecond.\n\nThird.\n' >old.md
  printf 'Fine.\n' >'記事 1.md'
  printf '\x89PNG\xff' >logo.png
  git add -A
  git commit -qm start
  git init -q --bare "$scratch/$1.git"
  git remote add origin "$scratch/$1.git"
  git push -q origin HEAD
  pre-commit install -t pre-commit -t pre-merge-commit -t commit-msg -t pre-push >/dev/null
}

for hook in proofread proofread-fix proofread-diff; do
  start $hook
  # Only the staged half of a file counts.
  printf 'Fine.\n\nBlue Falcon is here.\n' >'記事 1.md'
  git add -A
  printf 'Fine.\n\nAll is well.\n' >'記事 1.md'
  expect 1 banned adress git commit -m leak
  git add -A
  printf 'Fine.\n\nAll is well.\n\nBlue Falcon is here.\n' >'記事 1.md'
  expect 0 Passed banned git commit -m clean
  git commit -qam leak --no-verify
  expect 1 banned adress pre-commit run --from-ref HEAD~1 --to-ref HEAD
  git reset -q --hard HEAD~1
  expect 0 Passed banned pre-commit run --from-ref HEAD~1 --to-ref HEAD
  # A file of another type, a message, a branch's name, and a commit that the next one undoes.
  printf '<text>Blue Falcon</text>\n' >a.svg
  git add -A
  expect 1 a.svg adress git commit -m image
  git commit -qm image --no-verify
  git rm -q a.svg
  expect 1 'commit message' adress git commit -m 'Hide Blue Falcon'
  expect 0 Passed banned git commit -m undo
  expect 1 a.svg adress git push origin HEAD
  git reset -q --hard HEAD~2
  expect 1 'ref name' adress git push origin HEAD:refs/heads/blue-falcon
  expect 0 Passed banned git push origin HEAD
  # A deletion passes no file to the hook.
  printf '![The logo](logo.png)\n' >links.md
  git add -A
  expect 0 Passed broken git commit -m link
  git rm -q logo.png
  expect 1 links.md adress git commit -m delete
  git reset -q --hard
  expect 1 Failed logo.png pre-commit run --all-files
done

cd "$scratch/proofread-fix"
grep -q 'An old address' old.md

cd "$scratch/proofread"
printf '\nFourth.\n' >>old.md
expect 1 adress Passed git commit -am whole

cd "$scratch/proofread-diff"
printf '\nFourth.\n' >>old.md
expect 0 Passed adress git commit -am lines
printf '\nWe recieve it.\n' >>old.md
expect 1 recieve adress git commit -am lines
git reset -q --hard
git mv logo.png blue-falcon.png
expect 1 banned adress git commit -m name
git reset -q --hard

# What a merge brings from the other branch is not new.
git switch -qc topic
printf 'We recieve it.\n' >topic.md
git add -A
git commit -qm topic --no-verify
git switch -q -
expect 0 Passed recieve git merge --no-ff --no-edit topic

# Nor is what the remote has already, once a pushed branch merges it.
git push -q --no-verify origin HEAD HEAD~1:refs/heads/feature
main=$(git branch --show-current)
git switch -q feature
git merge -q --no-ff --no-edit --no-verify "$main"
expect 0 Passed recieve git push origin feature
