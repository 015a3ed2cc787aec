"""Makes int8 copies of publishers' models for CTranslate2, which runs them without PyTorch."""

from pathlib import Path

from filelock import FileLock

from kith.models.loading import cache_first, silence_telemetry

_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]


def converted_folder(cache_dir: Path, model: str) -> Path:
    """Exists only once the model in it is whole."""
    return cache_dir / "models" / f"{model.rpartition('/')[2]}-int8"


def convert(model: str, folder: Path) -> None:
    """Downloads the weights and converts them, once among all of this user's gateways."""
    if folder.exists():  # The cache may be read-only by now.
        return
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
