"""Makes int8 copies of publishers' models for CTranslate2, which runs them without PyTorch."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

from filelock import FileLock

from kith.ml.loading import published


def converted_folder(cache_dir: Path, model: str, adapter: Path | None = None) -> Path:
    """Exists only once the model in it is whole."""
    fitted = f"-{crc32(adapter.read_bytes()):08x}" if adapter else ""
    return cache_dir / "models" / f"{model.rpartition('/')[2]}{fitted}-int8"


def convert(model: str, folder: Path, adapter: Path | None = None) -> None:
    """Downloads the weights, adds a low-rank adapter's, and converts them, once among all of this user's gateways."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if folder.exists():
            return
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        from kith.ml.architectures import BY_MODEL_TYPE

        config = json.loads(Path(published(model, "config.json")).read_bytes())
        tokenizer = Tokenizer.from_file(published(model, "tokenizer.json"))
        tokens = [tokenizer.id_to_token(n) or f"<unused_{n}>" for n in range(config["vocab_size"])]
        file = published(model, "model.safetensors")
        weights = dict(_adapted(file, adapter)) if adapter else load_file(file)
        spec = BY_MODEL_TYPE[config["model_type"]](config, weights, tokens)
        spec.register_file(published(model, "tokenizer.json"))
        spec.validate()
        spec.optimize("int8")
        (partial := folder.with_suffix(".partial")).mkdir(exist_ok=True)
        spec.save(str(partial))
        partial.rename(folder)


def _adapted(file: str, adapter: Path) -> Iterator[tuple[str, Any]]:
    """The large matrices, which are about to be rounded to int8, are held in half the memory."""
    from safetensors import safe_open
    from safetensors.numpy import load_file

    factors = {name: factor.astype("float32") for name, factor in load_file(adapter).items()}
    with safe_open(file, "numpy") as weights:
        for name in weights.offset_keys():
            weight = weights.get_tensor(name)
            if f"{name}.up" in factors:
                weight += factors[f"{name}.up"] @ factors[f"{name}.down"]
            yield name, weight.astype("float16") if weight.size > 100_000 else weight


def convert_apart(model: str, folder: Path) -> None:
    """Like `convert`, in a process that gives its memory back. CTranslate2's layers import PyTorch if it is there."""
    if not folder.exists():
        ended = subprocess.run([sys.executable, "-P", "-m", __name__, model, folder], capture_output=True, text=True)
        if ended.returncode:
            raise OSError(ended.stderr.strip().rpartition("\n")[2])


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
