# Each hook comes built from source, and with `-system` for a binary that is on PATH.
# All of them run even when no file is passed: a deletion, a message or a commit can be at fault.

- id: proofread
  name: proofread
  description: Checks whole Markdown files, and everything else for leaks.
  entry: proofread diff --no-llm --pre-commit --full
  args: [--]
  language: rust
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-fix
  name: proofread (fix)
  description: Applies the safe fixes, and reports what remains.
  entry: proofread diff --no-llm --pre-commit --full --fix
  args: [--]
  language: rust
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-diff
  name: proofread (changed lines)
  description: Reports only what the change brings.
  entry: proofread diff --no-llm --pre-commit
  args: [--]
  language: rust
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-system
  name: proofread
  description: Checks whole Markdown files, and everything else for leaks.
  entry: proofread diff --no-llm --pre-commit --full
  args: [--]
  language: system
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-fix-system
  name: proofread (fix)
  description: Applies the safe fixes, and reports what remains.
  entry: proofread diff --no-llm --pre-commit --full --fix
  args: [--]
  language: system
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-diff-system
  name: proofread (changed lines)
  description: Reports only what the change brings.
  entry: proofread diff --no-llm --pre-commit
  args: [--]
  language: system
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, commit-msg, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
