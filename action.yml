name: proofread
description: Review the Markdown in a pull request, in English and Japanese, with one-click suggestions.
branding:
  icon: edit-3
  color: blue

inputs:
  token:
    description: The token that reads the pull request and writes the review.
    default: ${{ github.token }}
  model:
    description: The model, as provider/name. Without a model and its key, only the rules run.
  api-key:
    description: The key for the model's provider.
  base-url:
    description: Another endpoint for the model.
  banned:
    description: Private banned terms, one a line. Pass them from a secret.
  fail-on:
    description: The least severe rule finding that fails the job (error, warning, info or never).
    default: error
  triage:
    description: Whether new issues are sorted (true or false).
    default: "false"
  resolve:
    description: Whether `/resolve` turns an issue into a pull request (true or false).
    default: "false"
  args:
    description: More arguments for `proofread ci`, separated by spaces.

runs:
  using: composite
  steps:
    # Takes the release binary and verifies its sha256 checksum, or else runs `cargo build`.
    - name: Install proofread
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    # Inputs arrive as variables, so that the shell never reads them as code.
    - name: Run proofread
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PROOFREAD_MODEL: ${{ inputs.model || env.PROOFREAD_MODEL }}
        PROOFREAD_API_KEY: ${{ inputs.api-key || env.PROOFREAD_API_KEY }}
        PROOFREAD_BASE_URL: ${{ inputs.base-url || env.PROOFREAD_BASE_URL }}
        PROOFREAD_BANNED: ${{ inputs.banned || env.PROOFREAD_BANNED }}
        PROOFREAD_TRIAGE: ${{ inputs.triage }}
        PROOFREAD_RESOLVE: ${{ inputs.resolve }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGS: ${{ inputs.args }}
      run: |
        set -o noglob
        # shellcheck disable=SC2086 # ARGS is a list of words.
        proofread ci --fail-on "$FAIL_ON" $ARGS
