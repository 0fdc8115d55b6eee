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
        ACTION_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    - name: Choose the cache for the model's replies
      id: cache
      shell: bash
      env:
        HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
      run: bash "$GITHUB_ACTION_PATH/action/cache.sh" >>"$GITHUB_OUTPUT"

    # An entry cannot be replaced, so each run writes its own and reads the newest.
    - name: Restore the model's replies
      id: restore
      if: steps.cache.outputs.prefix
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.cache.outputs.folder }}
        key: ${{ steps.cache.outputs.prefix }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.cache.outputs.prefix }}

    # Inputs arrive as variables, so that the shell never reads them as code.
    - name: Run proofread
      id: run
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PROOFREAD_MODEL: ${{ inputs.model || env.PROOFREAD_MODEL }}
        PROOFREAD_API_KEY: ${{ inputs.api-key || env.PROOFREAD_API_KEY }}
        PROOFREAD_BASE_URL: ${{ inputs.base-url || env.PROOFREAD_BASE_URL }}
        PROOFREAD_BANNED: ${{ inputs.banned || env.PROOFREAD_BANNED }}
        PROOFREAD_CACHE_DIR: ${{ env.PROOFREAD_CACHE_DIR || steps.cache.outputs.folder }}
        PROOFREAD_TRIAGE: ${{ inputs.triage }}
        PROOFREAD_RESOLVE: ${{ inputs.resolve }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGS: ${{ inputs.args }}
        CACHE_FOLDER: ${{ steps.cache.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"

    # Findings fail the step above, and that is when another push is sure to come.
    - name: Save the model's replies
      if: ${{ !cancelled() && steps.cache.outputs.prefix && steps.run.outputs.has-new-replies }}
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.cache.outputs.folder }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
