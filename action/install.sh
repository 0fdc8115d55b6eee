#!/usr/bin/env bash
# Puts proofread on the job's PATH: the release of the action's version, or else a build of its source.
set -euo pipefail

# Cargo reads settings from the working directory, and the workspace may hold a pull request's files.
cd "$GITHUB_ACTION_PATH"
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml | head -n 1)
home=$RUNNER_TEMP/proofread-$version
mkdir -p "$home/bin"

case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) archive=proofread-x86_64-unknown-linux-musl.tar.gz ;;
  Linux-ARM64) archive=proofread-aarch64-unknown-linux-musl.tar.gz ;;
  macOS-X64) archive=proofread-x86_64-apple-darwin.tar.gz ;;
  macOS-ARM64) archive=proofread-aarch64-apple-darwin.tar.gz ;;
  Windows-X64) archive=proofread-x86_64-pc-windows-msvc.zip ;;
  *) archive= ;;
esac

download() {
  curl --fail --silent --show-error --location --retry 3 --output "$home/$1" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/$1"
}

sha256() {
  if [[ $RUNNER_OS == macOS ]]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

if [[ -n $archive && -n $ACTION_REPOSITORY ]] && download "$archive"; then
  download "$archive.sha256"
  if [[ $(sha256 <"$home/$archive") != "$(head -c 64 "$home/$archive.sha256")" ]]; then
    echo "::error::$archive does not match its checksum, so it was not installed."
    exit 1
  fi
  case $archive in
    *.zip) unzip -qo "$home/$archive" -d "$home/bin" ;;
    *) tar -xzf "$home/$archive" -C "$home/bin" ;;
  esac
else
  echo "No release of proofread $version was found for this runner. Building it from source."
  cargo install --quiet --locked --path . --root "$home"
fi
echo "$home/bin" >>"$GITHUB_PATH"
