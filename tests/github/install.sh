#!/usr/bin/env bash
# Runs the action's installer against a stand-in for GitHub's releases. $PROOFREAD is the binary to release.
set -euo pipefail

installer=$PWD/action/install.sh
scratch=$(mktemp -d)
mkdir "$scratch"/{release,source,stub}
exec 3< <(exec python3 tests/github/releases.py "$scratch/release")
server=$!
trap 'kill "$server"; rm -rf "$scratch"' EXIT
read -r port <&3
host=http://127.0.0.1:$port

export RUNNER_OS=Linux RUNNER_ARCH=X64 RUNNER_TEMP=$scratch/temp RUNNER_TOOL_CACHE=$scratch/tools
export GITHUB_ACTION_PATH=$scratch/source GITHUB_PATH=$scratch/temp/path ACTION_REPOSITORY=acme/proofread
export no_proxy=127.0.0.1,localhost
grep -v '^repository = ' Cargo.toml >"$scratch/source/Cargo.toml"

# A stand-in for `cargo install ... --root FOLDER`, which also shows that it gets no token.
cat >"$scratch/stub/cargo" <<'END'
#!/usr/bin/env bash
[[ $* == *'--locked --path .'* && -z ${ACTION_TOKEN:-} ]] || exit 1
touch "$RUNNER_TEMP/built"
install -D /bin/true "${!#}/bin/proofread"
END
chmod +x "$scratch/stub/cargo"
PATH=$scratch/stub:$PATH

# expect OUTCOME HOST [TOKEN]: one job on that kind of host.
expect() {
  local outcome=released
  rm -rf "$RUNNER_TEMP"
  mkdir "$RUNNER_TEMP"
  if ! GITHUB_SERVER_URL=$host/$2 GITHUB_API_URL=$host/$2/api ACTION_TOKEN=${3:-other} \
    "$installer" >"$scratch/log" 2>&1; then
    outcome=refused
    [[ ! -e $GITHUB_PATH ]]
  elif [[ -e $RUNNER_TEMP/built ]]; then
    outcome=built
  elif [[ $("$(<"$GITHUB_PATH")/proofread" --version) != proofread* ]]; then
    outcome=reused
  fi
  if [[ $outcome != "$1" ]]; then
    cat "$scratch/log" >&2
    echo "line ${BASH_LINENO[0]}: expected $1, but got $outcome" >&2
    exit 1
  fi
}

archive=$scratch/release/proofread-x86_64-unknown-linux-musl.tar.gz
tar -c -C "$(dirname "$PROOFREAD")" proofread | gzip -1 >"$archive"
# Without a checksum, the archive is no release.
expect built public reader
expect reused public reader
echo "A change." >"$scratch/source/README.md"
expect built public reader

echo other | sha256sum >"$archive.sha256"
expect refused public
expect refused enterprise reader

sha256sum "$archive" >"$archive.sha256"
expect released public
expect released private reader
expect released enterprise reader
expect reused private
expect reused enterprise

echo "repository = \"$host/public/acme/proofread\"" >>"$scratch/source/Cargo.toml"
ACTION_REPOSITORY=tools/copy expect released private
ACTION_REPOSITORY=tools/copy expect released enterprise
