#!/usr/bin/env bash
# The real Neovim, pre-commit and MCP client against the binary, and the VS Code extension's build.
set -euo pipefail

repository=$PWD
tools=$repository/.tools/editors
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$tools" "$scratch/bin" "$scratch/neovim"
[ -x "$tools/nvim/bin/nvim" ] || micromamba create -q -y -p "$tools/nvim" -c conda-forge nvim
[ -x "$tools/venv/bin/pip" ] || python3 -m venv "$tools/venv"
"$tools/venv/bin/pip" install -q --disable-pip-version-check 'pre-commit>=4,<5' 'mcp>=2.4,<3'
ln -s "$(realpath "$PROOFREAD")" "$scratch/bin/proofread"
export PATH=$scratch/bin:$tools/venv/bin:$PATH

echo "Neovim"
for encoding in utf-8 utf-16 utf-32; do
  (
    cd "$scratch/neovim"
    rm -f proofread.toml
    printf '# 𠮷\r\n\r\n😀 We recieve it.\r\n\r\nOrder teh tarik.\r\n' >post.md
    XDG_STATE_HOME=$scratch "$tools/nvim/bin/nvim" --clean -n --headless \
      --cmd "set runtimepath+=$repository/editors/neovim" \
      -l "$repository/.ci/editors/neovim.lua" "$encoding" </dev/null
    printf '# 𠮷\r\n\r\n😀 We receive it.\r\n\r\nOrder teh tarik.\r\n' | cmp - post.md
    grep -qx 'words = \["teh"\]' proofread.toml
  )
done

echo "pre-commit"
bash .ci/editors/pre-commit.sh -system

echo "MCP"
python .ci/editors/mcp_client.py

echo "VS Code extension"
cd editors/vscode
[ "proofread $(node -p 'require("./package.json").version')" = "$(proofread --version)" ]
npm ci --silent --ignore-scripts
npm run --silent lint
npm run --silent package -- --out "$scratch/proofread.vsix"
