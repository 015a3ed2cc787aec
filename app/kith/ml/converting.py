"""Makes int8 copies of publishers' models for CTranslate2, which runs them without PyTorch."""

import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from kith.ml.loading import cache_first, silence_telemetry

_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]


def converted_folder(cache_dir: Path, model: str) -> Path:
    """Exists only once the model in it is whole."""
    return cache_dir / "models" / f"{model.rpartition('/')[2]}-int8"


def convert(model: str, folder: Path) -> None:
    """Downloads the weights and converts them, once among all of this user's gateways."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if folder.exists():
            return
        silence_telemetry()
        from ctranslate2.converters import TransformersConverter
        from huggingface_hub import hf_hub_download

        files = [Path(str(cache_first(hf_hub_download, model, name))) for name in _FILES]
        partial = folder.with_suffix(".partial")
        converter = TransformersConverter(str(files[0].parent), copy_files=["tokenizer.json"])
        converter.convert(str(partial), quantization="int8", force=True)
        partial.rename(folder)


def convert_apart(model: str, folder: Path) -> None:
    """Like `convert`, in a process that takes PyTorch's 700 MB with it when it ends."""
    if not folder.exists():
        ended = subprocess.run([sys.executable, "-P", "-m", __name__, model, folder], capture_output=True, text=True)
        if ended.returncode:
            raise OSError(ended.stderr.strip().rpartition("\n")[2])


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
