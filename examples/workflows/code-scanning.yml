# Checks the whole default branch and shows the findings as code scanning alerts.
name: proofread code scanning

on:
  push:
    branches: [main]

permissions: {}

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      # In a private repository, the upload needs this to look up its own run.
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # On a push the action only installs proofread.
      - uses: OWNER/proofread@v0.1.0
      - run: proofread check --format sarif --fail-on never > proofread.sarif
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: proofread.sarif
