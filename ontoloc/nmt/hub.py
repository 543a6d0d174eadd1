"""Fetching a model from the Hugging Face hub: the only use of the network."""

from fnmatch import fnmatch
from pathlib import Path

from huggingface_hub import HfApi, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils.tqdm import disable_progress_bars

from ontoloc.errors import ModelError
from ontoloc.progress import Observer

ASK_ABOVE_BYTES = 10**9
_SMALL_FILES = ("*config.json", "vocab.json", "*tokens*.json", "*.spm", "*.model")
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")  # the first that the model has


class RefusedError(ModelError):
    """The hub answered, and does not give out this model."""


def fetch(name: str, observer: Observer) -> Path:
    """The folder of a model's published files, which are downloaded unless they are all here."""
    try:
        return _download(name, observer)
    except ModelError:
        raise
    except HFValidationError as error:
        raise ModelError(f"{name}: no such model folder, and not the name of a model on the hub") from error
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise RefusedError(
                f"{name}: no such model folder, and the hub does not give out a model of this name "
                f"(HTTP {error.response.status_code})"
            ) from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"{name}: the model could not be downloaded from the hub ({cause}). "
            "Connect once, or name a model folder with --model"
        ) from error


def downloaded(name: str) -> Path | None:
    """The folder of an earlier download, found without the network."""
    try:
        config = try_to_load_from_cache(name, "config.json")
    except HFValidationError:
        return None
    if isinstance(config, str) and any(any(Path(config).parent.glob(weights)) for weights in _WEIGHTS):
        return Path(config).parent
    return None


def _download(name: str, observer: Observer) -> Path:
    listing = HfApi().model_info(name, files_metadata=True, timeout=30).siblings or []
    sizes = {file.rfilename: file.size or 0 for file in listing if "/" not in file.rfilename}

    def matching(*patterns: str) -> list[str]:
        return [file for file in sizes if any(fnmatch(file, pattern) for pattern in patterns)]

    weights = next(filter(None, map(matching, _WEIGHTS)), None)
    if weights is None:
        raise RefusedError(f"{name}: the hub has no PyTorch or safetensors weights for this model")
    size = sum(sizes[file] for file in weights)
    if size > ASK_ABOVE_BYTES and not observer.confirm(f"Download {name} ({size / 1e9:.1f} GB)?"):
        raise ModelError(f"{name}: the download of {size / 1e9:.1f} GB was not confirmed; --yes allows it")
    with observer.task(f"Downloading {name} ({size / 1e6:.0f} MB)"), disable_progress_bars():
        # The weights come last, so that a folder that has them is whole.
        snapshot_download(name, allow_patterns=matching(*_SMALL_FILES))
        return Path(snapshot_download(name, allow_patterns=weights))
