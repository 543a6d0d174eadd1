"""Choosing a model for a language pair, and the cache of converted models."""

import hashlib
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ontoloc.errors import ModelError
from ontoloc.files import cache_folder, replacing, replacing_folder, writing
from ontoloc.languages import primary
from ontoloc.nmt.folder import CARD, NETWORK, Card, Model
from ontoloc.progress import SILENT, Observer

_T5 = "google-t5/t5-small"
_T5_PAIRS = {("en", "de"), ("en", "fr"), ("en", "ro")}
_M2M100 = "facebook/m2m100_418M"


def find_model(
    name: str | None, source: str, target: str, observer: Observer = SILENT, *, whole: bool = False
) -> Model:
    """The model of this hub name or folder, converted if need be. Without a name, the pair's default.

    ``whole`` keeps the pieces that the target language does not need, as a baseline must.
    """
    name = name or default_name(source, target, observer)
    if (Path(name) / CARD).exists():
        model = Model.open(Path(name))
        model.check_languages(source, target)
        return model
    folder = _models() / (_cache_name(name, source, target) + "-whole" * whole)
    with suppress(ModelError):  # absent or damaged: convert again
        return Model.open(folder)
    return _convert(name, source, target, folder, observer, whole)


def weights_folder(name: str, observer: Observer = SILENT) -> Path:
    """The folder for ``ontoloc.nmt.network.load_network``: the one named, or the hub's download."""
    from ontoloc.nmt import hub

    if not Path(name).is_dir():
        return hub.downloaded(name) or hub.fetch(name, observer)
    if not any((Path(name) / mark).exists() for mark in ("config.json", NETWORK)):
        raise ModelError(f"{name}: not a model folder; it has neither config.json nor a finished training")
    return Path(name)


def default_name(source: str, target: str, observer: Observer = SILENT) -> str:
    """The best model that the hub gives out for the pair. The choice is kept, so later runs work offline."""
    pair = primary(source), primary(target)
    names = ["Helsinki-NLP/opus-mt-{}-{}".format(*pair), _T5 if pair in _T5_PAIRS else _M2M100]
    choice = _models() / "default-{}-{}.txt".format(*pair)
    name = choice.read_text(encoding="utf-8", errors="replace") if choice.exists() else None
    if name not in names:
        name = _first_available(names, observer)
        with writing(choice):
            choice.parent.mkdir(parents=True, exist_ok=True)
        with replacing(choice) as scratch:
            scratch.write_text(name, encoding="utf-8")
    if name != names[0]:
        observer.note(f"Using {name}, because the hub did not give out {names[0]}.")
    return name


def installed_models() -> list[Model]:
    models = []
    for folder in sorted(_models().glob(f"[!.]*/{CARD}")):
        with suppress(ModelError):
            models.append(Model.open(folder.parent))
    return models


def remove_model(name: str) -> list[Model]:
    """Delete a model's conversions, and forget it as a default."""
    removed = [model for model in installed_models() if model.card.name == name]
    if not removed:
        raise ModelError(f"{name}: no such model is installed; `ontoloc models` lists them")
    with writing(_models()):
        for model in removed:
            shutil.rmtree(model.folder)
        for choice in _models().glob("default-*.txt"):
            if choice.read_bytes() == name.encode():
                choice.unlink()
    return removed


def _models() -> Path:
    return cache_folder() / "models"


def _first_available(names: list[str], observer: Observer) -> str:
    from ontoloc.nmt.hub import RefusedError

    for name in names:
        with suppress(RefusedError):
            weights_folder(name, observer)
            return name
    raise ModelError(f"the hub gives out neither {' nor '.join(names)}; name another model with --model")


def _cache_name(name: str, source: str, target: str) -> str:
    identity: object = name
    if Path(name).is_dir():  # its files may have been replaced since the last conversion
        files = sorted(file for file in Path(name).resolve().iterdir() if file.is_file())
        identity = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:10]
    return re.sub(r"[^\w-]", "_", f"{Path(name).name}-{source}-{target}-{digest}")


def _convert(name: str, source: str, target: str, folder: Path, observer: Observer, whole: bool) -> Model:
    from filelock import FileLock

    weights = weights_folder(name, observer)
    with writing(folder), FileLock(folder.with_suffix(".lock")):
        with suppress(ModelError):  # another run converted it while this one waited
            return Model.open(folder)
        for leftover in folder.parent.glob(f".{folder.name}.*"):
            shutil.rmtree(leftover, ignore_errors=True)
        with observer.task(f"Converting {name}, once"), replacing_folder(folder) as scratch:
            from ontoloc.nmt.convert import export
            from ontoloc.nmt.network import load_network

            network = load_network(weights, source, target, name)
            export(replace(network, outputs=None) if whole else network, scratch)
            Card(weights.resolve().name if weights == Path(name) else name, source, target).save(scratch)
    return Model.open(folder)
