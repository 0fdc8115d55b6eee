#!/usr/bin/env bash
# The real llama.cpp and Ollama against the binary. Their model is random, so this tests the
# protocol: each wire format is accepted, and each way of failing is recognised.
set -euo pipefail

tools=$PWD/.tools/model-servers
scratch=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}"; wait; rm -rf "$scratch"' EXIT

[ -x "$tools/llama/bin/llama-server" ] || micromamba create -q -y -p "$tools/llama" -c conda-forge 'llama.cpp=*=cpu*'
[ -x "$tools/ollama/bin/ollama" ] || micromamba create -q -y -p "$tools/ollama" -c conda-forge 'ollama=*=cpu*'
[ -x "$tools/venv/bin/pip" ] || python3 -m venv "$tools/venv"
"$tools/venv/bin/pip" install -q --disable-pip-version-check gguf==0.19.0
"$tools/venv/bin/python" .ci/model-servers/random_model.py "$scratch/random.gguf"

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
await() { curl -sf -o /dev/null --retry 60 --retry-delay 1 --retry-all-errors "$1"; }

# expect TEXT FILE VARIABLE=VALUE...: the review of FILE must fail, and say TEXT.
expect() {
  local status=0
  env -i HOME="$scratch" PROOFREAD_MAX_OUTPUT_TOKENS=4 "${@:3}" \
    "$PROOFREAD" check --llm --passes structure "$2" 2>said || status=$?
  if [ "$status" != 2 ] || ! grep -q "$1" said; then
    echo "expected \"$1\" for ${*:2}, but got status $status:" && cat said && exit 1
  fi
}

cd "$scratch"
echo 'We was late.' >short.md
for number in $(seq 2000); do echo "This is sentence $number."; done >long.md

echo "llama.cpp"
port=$(free_port)
"$tools/llama/bin/llama-server" -m random.gguf --host 127.0.0.1 --port "$port" --api-key test-key \
  --offline --no-webui --jinja -c 8192 -np 1 -t 1 >llama.log 2>&1 &
servers+=($!)
await "http://127.0.0.1:$port/health"
for api in chat responses messages; do
  llama=(PROOFREAD_MODEL=openai/random "PROOFREAD_API=$api" "PROOFREAD_BASE_URL=http://127.0.0.1:$port/v1")
  for output in offered schema; do
    expect 'tokens: [0-9]\{4\} in and 4 out' short.md "${llama[@]}" PROOFREAD_API_KEY=test-key "PROOFREAD_OUTPUT=$output"
  done
  expect 'does not fit' long.md "${llama[@]}" PROOFREAD_API_KEY=test-key
  expect 'key was refused' short.md "${llama[@]}" PROOFREAD_API_KEY=wrong-key
done

echo "Ollama"
OLLAMA_HOST=127.0.0.1:$(free_port)
export OLLAMA_HOST
HOME=$scratch OLLAMA_NO_CLOUD=1 OLLAMA_CONTEXT_LENGTH=9000 "$tools/ollama/bin/ollama" serve >ollama.log 2>&1 &
servers+=($!)
await "http://$OLLAMA_HOST"
printf 'FROM ./random.gguf\nTEMPLATE "{{ .System }} {{ .Prompt }}"\nPARAMETER num_thread 1\n' >Modelfile
HOME=$scratch "$tools/ollama/bin/ollama" create random -f Modelfile >create.log 2>&1
ollama=(PROOFREAD_MODEL=ollama/random "OLLAMA_HOST=$OLLAMA_HOST")
expect 'cut off' short.md "${ollama[@]}"
expect 'requests: 2,' short.md "${ollama[@]}" PROOFREAD_OUTPUT=forced
expect 'cut off' short.md "${ollama[@]}" "OLLAMA_HOST=:${OLLAMA_HOST#*:}"
expect 'truncated the prompt' long.md "${ollama[@]}"
# Here only the size of the window shows the cut, and Ollama goes under another name.
head -n 500 long.md >medium.md
expect 'truncated the prompt' medium.md PROOFREAD_MODEL=openai/random "PROOFREAD_BASE_URL=http://$OLLAMA_HOST/v1"
expect 'was not found' short.md "${ollama[@]}" PROOFREAD_MODEL=ollama/absent
