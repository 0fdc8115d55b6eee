# Each hook comes built from source, and with `-system` for a binary that is on PATH.

- id: proofread
  name: proofread
  description: Checks whole Markdown files.
  entry: proofread check --no-llm
  args: [--]
  language: rust
  files: (?i)\.(md|markdown|mdown|mkd|mdx)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-fix
  name: proofread (fix)
  description: Applies the safe fixes, and reports what remains.
  entry: proofread check --no-llm --fix
  args: [--]
  language: rust
  files: (?i)\.(md|markdown|mdown|mkd|mdx)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-diff
  name: proofread (changed lines)
  description: Checks the changed lines, and the names of new files.
  entry: proofread diff --no-llm --pre-commit
  args: [--]
  language: rust
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-system
  name: proofread
  description: Checks whole Markdown files.
  entry: proofread check --no-llm
  args: [--]
  language: system
  files: (?i)\.(md|markdown|mdown|mkd|mdx)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-fix-system
  name: proofread (fix)
  description: Applies the safe fixes, and reports what remains.
  entry: proofread check --no-llm --fix
  args: [--]
  language: system
  files: (?i)\.(md|markdown|mdown|mkd|mdx)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: proofread-diff-system
  name: proofread (changed lines)
  description: Checks the changed lines, and the names of new files.
  entry: proofread diff --no-llm --pre-commit
  args: [--]
  language: system
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
