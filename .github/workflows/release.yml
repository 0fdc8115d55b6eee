name: Release

# Push the tag vVERSION, where VERSION is the one in Cargo.toml.
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: The tag must be the crate's version
        run: test "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "proofread") | .version')" = "$GITHUB_REF_NAME"
      # Private and Enterprise copies of the action download their binary from there.
      - name: The `repository` in Cargo.toml must be this one
        run: grep -qxF "repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml

  binary:
    needs: version
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, os: ubuntu-latest, wheel: --compatibility manylinux2014 musllinux_1_2 }
          - { target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm, wheel: --compatibility manylinux2014 musllinux_1_2 }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      WHEEL_FLAGS: ${{ matrix.wheel }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup target add "$TARGET"
      - name: Build the wheel, and with it the binary
        run: |
          read -ra flags <<<"$WHEEL_FLAGS"
          pipx run maturin build --release --target "$TARGET" --out dist "${flags[@]}"
      - run: bash tools/archive.sh "target/$TARGET/release" "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/

  extension:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - working-directory: editors/vscode
        run: |
          npm ci
          npm version --no-git-tag-version --allow-same-version "${GITHUB_REF_NAME#v}"
          npm run package
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: editors/vscode/*.vsix

  release:
    needs: [binary, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
