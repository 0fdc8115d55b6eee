"""Writes a tiny llama with random weights to the given path: real servers load it in no time."""

import sys

import gguf
import numpy as np

WIDTH = 64
TEMPLATE = "{% for message in messages %}{{ message.content }}\n{% endfor %}"
LAYER = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]


def describe(model: gguf.GGUFWriter) -> None:
    model.add_context_length(16384)
    model.add_embedding_length(WIDTH)
    model.add_feed_forward_length(WIDTH)
    model.add_block_count(1)
    model.add_head_count(1)
    model.add_layer_norm_rms_eps(1e-5)
    model.add_chat_template(TEMPLATE)


def add_vocabulary(model: gguf.GGUFWriter) -> int:
    """One token for each byte. Returns how many there are."""
    kinds = {"<unk>": gguf.TokenType.UNKNOWN}
    kinds |= dict.fromkeys(["<s>", "</s>"], gguf.TokenType.CONTROL)
    kinds |= {f"<0x{byte:02X}>": gguf.TokenType.BYTE for byte in range(256)}
    kinds |= dict.fromkeys(["▁", "a", "b"], gguf.TokenType.NORMAL)
    model.add_tokenizer_model("llama")
    model.add_token_list(list(kinds))
    model.add_token_types(list(kinds.values()))
    model.add_token_scores([0.0] * len(kinds))
    return len(kinds)


def add_weights(model: gguf.GGUFWriter, tokens: int) -> None:
    random = np.random.default_rng(0)
    for name in ["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"]:
        model.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    for name in LAYER:
        weights = random.normal(0, 0.01, (WIDTH, WIDTH))
        model.add_tensor(f"blk.0.{name}.weight", weights.astype(np.float32))
    # Only the letters are ever likely, so that it writes valid text and never stops.
    output = np.zeros((tokens, WIDTH), np.float32)
    output[-2:] = 1
    model.add_tensor("token_embd.weight", np.ones_like(output))
    model.add_tensor("output.weight", output)


def main() -> None:
    model = gguf.GGUFWriter(sys.argv[1], "llama")
    describe(model)
    add_weights(model, add_vocabulary(model))
    model.write_header_to_file()
    model.write_kv_data_to_file()
    model.write_tensors_to_file()
    model.close()


if __name__ == "__main__":
    main()
