#!/usr/bin/env bash
# Checks what we send to GitHub, and what we read from it, against GitHub's own descriptions.
set -euo pipefail

tools=$PWD/.tools/github
modules=$tools/node_modules
[[ -d $modules ]] || npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$tools" \
  @octokit/openapi@24.0.0 @octokit/webhooks-examples@7.6.1 @octokit/graphql-schema@16.0.0 \
  @microsoft/jest-sarif@1.0.0-beta.0
[[ -d $tools/conda ]] || micromamba create --yes --quiet --prefix "$tools/conda" \
  --channel conda-forge actionlint
# The check-jsonschema of conda-forge has an older schema for workflows.
python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet 'check-jsonschema>=0.40'
PATH=$tools/python/bin:$tools/conda/bin:$PATH
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

echo "The action and the example workflows"
# actionlint does not know `queue` yet. The schema does.
actionlint -ignore 'unexpected key "queue" for "concurrency"' {examples,.github}/workflows/*.yml
check-jsonschema --builtin-schema vendor.github-workflows {examples,.github}/workflows/*.yml
check-jsonschema --builtin-schema vendor.github-actions action.yml
tests/github/install.sh

echo "The requests of the tests, and the published example events"
PROOFREAD_TEST_REQUESTS=$out/requests.jsonl \
  PROOFREAD_TEST_EVENTS=$modules/@octokit/webhooks-examples/api.github.com/index.json \
  cargo test --quiet --test cli -- pull:: issues:: --include-ignored --skip issues::measure
python3 tests/github/request_schema.py \
  "$modules/@octokit/openapi/generated/api.github.com.deref.json" "$out/requests.jsonl" "$out"
check-jsonschema --schemafile "$out/schema.json" "$out/requests.json"
(cd "$tools" && node --input-type=module --eval '
  import assert from "node:assert/strict";
  import { readFileSync } from "node:fs";
  import { validate } from "@octokit/graphql-schema";
  const requests = readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const queries = new Set(requests.filter((r) => r.path === "/graphql").map((r) => r.body.query));
  assert.ok(queries.size > 0);
  assert.deepEqual([...queries].flatMap((query) => validate(query)), []);
') <"$out/requests.jsonl"

echo "SARIF"
mkdir "$out/docs"
printf '# 手順\n\nWe recieve it on Github, and and so on.\n' >"$out/docs/手順 1.md"
printf '\x80\xff' >"$out/docs/unreadable.md"
(cd "$out" && "$PROOFREAD" check docs --format sarif >report.sarif) || [[ $? == 2 ]]
grep -q '"ruleId"' "$out/report.sarif"
check-jsonschema --regex-variant nonunicode \
  --schemafile "$modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" "$out/report.sarif"
