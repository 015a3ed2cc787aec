"""llama.cpp's OpenAI-compatible server, with the smallest chat model."""

import json
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import gguf
import httpx
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import deserialize

from harness.waiting import until
from kith.api.http.listening import listen
from kith.ml.loading import cache_first

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


@asynccontextmanager
async def served(folder, *options):
    """Gives the server's address. Its context is 4,096 tokens, as Ollama's is by default."""
    _write_gguf(Path(cache_first(snapshot_download, MODEL, allow_patterns=_FILES)), model := folder / "model.gguf")
    with listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    line = f"llama-server --host 127.0.0.1 --port {port} --ctx-size 4096 --parallel 1 --threads 1 --temp 0 --offline"
    with (folder / "log").open("w") as log:
        server = subprocess.Popen([*line.split(), "--model", model, *options], stdout=log, stderr=log)  # noqa: ASYNC220

    async def ready():
        assert server.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError):
            return (await http.get("/health")).is_success

    try:
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}") as http:
            await until(ready, pause=0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _write_gguf(source, target):
    """The publisher has no copy in llama.cpp's format, and llama.cpp's packages leave its converter out."""
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    ids, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens := sorted(ids, key=ids.get))
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, tensor in deserialize((source / "model.safetensors").read_bytes()):
        weights = np.frombuffer(tensor["data"], np.uint16).reshape(tensor["shape"])
        if "q_proj" in name or "k_proj" in name:  # llama.cpp interleaves the halves of each head.
            weights = weights.reshape(-1, 2, half, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        name = names.get_name(name, try_suffixes=[".weight"])
        if weights.ndim == 1:
            writer.add_tensor(name, (weights.astype(np.uint32) << 16).view(np.float32))
        else:
            writer.add_tensor(name, weights, raw_dtype=gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
