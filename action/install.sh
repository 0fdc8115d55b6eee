#!/usr/bin/env bash
# Puts proofread on the job's PATH: the release of the action's version, or else a build of its source.
set -euo pipefail

# Build scripts must not inherit the token.
token=${ACTION_TOKEN:-}
unset ACTION_TOKEN

# Cargo reads settings from the working directory, and the workspace may hold a pull request's files.
cd "$GITHUB_ACTION_PATH"
manifest() { sed -n "s/^$1 = \"\(.*\)\".*/\1/p" Cargo.toml | head -n 1; }
version=$(manifest version)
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

sha256() {
  if [[ $RUNNER_OS == macOS ]]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

get() { curl --fail --silent --show-error --location --connect-timeout 10 --retry 2 "$@"; }

# curl drops the token when a redirect leads to another host.
api() {
  get --header @- --header "Accept: $1" "$GITHUB_API_URL/repos/$ACTION_REPOSITORY/releases/$2" \
    <<<"Authorization: Bearer $token"
}

# Prints the release's file $2 as the source $1 has it.
asset() {
  local id upstream
  case $1 in
    web) get "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/$2" ;;
    # The web pages of a private repository, or of a server in private mode, take no token.
    api)
      [[ -n $token ]] &&
        id=$(api application/vnd.github+json "tags/v$version" |
          jq --exit-status --join-output --arg name "$2" '.assets[] | select(.name == $name) | .id') &&
        api application/octet-stream "assets/$id"
      ;;
    # A copy has no releases, and the workflow's token cannot read another private repository.
    # The copy's own name on github.com could belong to anyone, so only the manifest's is trusted.
    upstream)
      upstream=$(manifest repository)
      [[ -n $upstream ]] && get "$upstream/releases/download/v$version/$2"
      ;;
  esac
}

# Fails unless the source $1 has the archive and a checksum. A login page comes with status 200.
download() {
  asset "$1" "$archive.sha256" >"$home/checksum" &&
    expected=$(head -c 64 "$home/checksum") && [[ $expected =~ ^[0-9a-f]{64}$ ]] &&
    asset "$1" "$archive" >"$home/$archive"
}

# A runner that keeps its tool cache builds each state of the source only once.
build() {
  local state
  state=$(find . -path ./.git -prune -o -path ./target -prune -o -type f -exec cksum {} + | sort | sha256)
  home=$RUNNER_TOOL_CACHE/proofread/$state/$RUNNER_ARCH
  [[ -x $home/bin/proofread ]] && return
  if ! command -v cargo >/dev/null; then
    echo "::error::No release of proofread $version could be downloaded, and there is no cargo to build it." \
      "Pass a token that can read the action's releases, or install Rust."
    exit 1
  fi
  echo "No release of proofread $version could be downloaded for this runner. Building it from source."
  cargo install --quiet --locked --path . --root "$home"
}

if [[ -n $archive && -n $ACTION_REPOSITORY ]] && { download web || download api || download upstream; }; then
  if [[ $(sha256 <"$home/$archive") != "$expected" ]]; then
    echo "::error::$archive does not match its checksum, so it was not installed."
    exit 1
  fi
  case $archive in
    *.zip) unzip -qo "$home/$archive" -d "$home/bin" ;;
    *) tar -xzf "$home/$archive" -C "$home/bin" ;;
  esac
else
  build
fi
echo "$home/bin" >>"$GITHUB_PATH"
