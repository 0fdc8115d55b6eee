#!/usr/bin/env bash
# Rebuilds tables/japanese from the repository's root. See docs/typos-japanese.md.
set -euo pipefail

usage="usage: rebuild.sh TEXT_FOLDER IPADIC_FOLDER DATA_FOLDER"
text=${1:?$usage} ipadic=${2:?$usage} data=${3:?$usage}
tools=tools/japanese_tables tables=tables/japanese generator=target/release/examples/japanese-tables
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

python3 $tools/loanwords.py >"$scratch/loanwords"
cargo build --release --example japanese-tables
$generator count "$text" "$ipadic" "$scratch/loanwords" $tables "$scratch/examples"
python3 $tools/train.py "$ipadic" "$scratch/examples" $tables/networks.bin
# The generator embeds the tables that it measures with.
cargo build --release --example japanese-tables
python3 $tools/rank.py $generator "$data" $tables/ranker.bin
