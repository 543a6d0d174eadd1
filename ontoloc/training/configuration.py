"""From the ``[train]`` table of a configuration file to settings."""

import math
from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ontoloc.config import resolve_model, resolve_path
from ontoloc.errors import UsageError
from ontoloc.training.settings import PRESETS, TrainSettings

Settings = TypeVar("Settings")

_SHARES = {"dropout", "momentum", "label_smoothing", "warm_up", "averaged", "validation_share", "tolerance"}
_POSITIVE = {"rate", "relative_rate", "temperature", "gradient_limit"}
_MAY_BE_ZERO = {"seed", "frozen_layers"}


def configure(table: Mapping[str, Any], folder: Path = Path()) -> TrainSettings:
    """The table's ``preset`` with its other keys applied. Paths are resolved against ``folder``."""
    values = _lowered(table)
    preset = _choice("train.preset", values.pop("preset", "default"), tuple(PRESETS))
    settings = _apply(PRESETS[preset], values, "train", folder)
    if settings.generic.width % settings.generic.heads:
        raise UsageError("'train.generic.width' must be a multiple of 'train.generic.heads'")
    return replace(settings, base=settings.base and resolve_model(folder, settings.base))


def _lowered(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def _apply(settings: Settings, table: Mapping[str, Any], place: str, folder: Path) -> Settings:
    kinds = get_type_hints(type(settings))
    changes = {}
    for name, value in _lowered(table).items():
        key = f"{place}.{name}"
        if name not in kinds:
            raise UsageError(f"unknown key '{key}': {_hint(name, kinds, place)}")
        if not is_dataclass(kinds[name]):
            changes[name] = _convert(key, value, kinds[name], folder)
        elif isinstance(value, Mapping):
            changes[name] = _apply(getattr(settings, name), value, key, folder)
        else:
            raise UsageError(f"'{key}' must be a table, headed [{key}]")
    return replace(settings, **changes)  # type: ignore[type-var]


def _hint(name: str, kinds: Mapping[str, Any], place: str) -> str:
    tables = [key for key, kind in kinds.items() if is_dataclass(kind) and name in get_type_hints(kind)]
    if tables:
        return f"it belongs under {' or '.join(f'[{place}.{table}]' for table in tables)}"
    guess = get_close_matches(name, kinds, n=1)
    return f"did you mean '{guess[0]}'?" if guess else f"the keys are {', '.join(kinds)}"


def _convert(key: str, value: Any, kind: Any, folder: Path) -> object:
    if get_origin(kind) is Literal:
        return _choice(key, value, get_args(kind))
    kind = next(iter(get_args(kind)), kind)  # what a tuple holds, or what an optional value is when given
    if kind is Path:
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise UsageError(f"'{key}' must be a file name in quotes, or a list of them")
        return tuple(resolve_path(folder, text) for text in texts)
    if kind in (int, float):
        return _number(key, value, kind)
    if not isinstance(value, kind):
        raise UsageError(f"'{key}' must be {'true or false' if kind is bool else 'a text in quotes'}")
    return value


def _choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    if str(value).lower() not in choices:
        raise UsageError(f"'{key}' must be one of {', '.join(choices)}")
    return str(value).lower()


def _number(key: str, value: Any, kind: type[float]) -> float:
    name = key.rpartition(".")[2]
    positive = name in _POSITIVE or (kind is int and name not in _MAY_BE_ZERO)
    limit = 1 if name in _SHARES else 2**32 if kind is int else math.inf
    if type(value) not in (int, kind) or not 0 <= value < limit or (positive and not value):
        wanted = f"{'a whole' if kind is int else 'a'} number {'above 0' if positive else 'of 0 or more'}"
        raise UsageError(f"'{key}' must be {wanted}{' and below 1' if limit == 1 else ''}, not {value!r}")
    return kind(value)
