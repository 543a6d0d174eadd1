"""``ontoloc.toml``: a project's files, languages, model and term files."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ontoloc.errors import InputError, UsageError
from ontoloc.languages import parse_language
from ontoloc.tables import open_text

NAME = "ontoloc.toml"
DEVICES = ("auto", "cpu", "cuda")


@dataclass(frozen=True)
class Config:
    """What the file sets. Paths are resolved against the file's folder."""

    folder: Path = Path()
    files: tuple[Path, ...] = ()
    source: str | None = None
    targets: tuple[str, ...] = ()
    model: str | None = None
    device: str | None = None
    glossaries: tuple[Path, ...] = ()
    memories: tuple[Path, ...] = ()
    lexicons: tuple[Path, ...] = ()
    existing: tuple[Path, ...] = ()
    properties: tuple[str, ...] = ()
    root: str | None = None
    notes: bool | None = None
    train: Mapping[str, Any] = field(default_factory=dict)  # checked by the training


# A key is the name of an option or its plural.
_FIELDS = {
    **{name: name for name in Config.__dataclass_fields__ if name not in ("folder", "source", "targets")},
    "from": "source",
    "to": "targets",
    "file": "files",
    "glossary": "glossaries",
    "memory": "memories",
    "lexicon": "lexicons",
    "property": "properties",
}


def read_config(path: Path | None = None) -> Config:
    """Read ``path``, or else the working folder's ``ontoloc.toml`` if there is one."""
    if path is None and not Path(NAME).exists():
        return Config()
    path = path or Path(NAME)
    values: dict[str, Any] = {}
    for key, value in _parse(path).items():
        name = _FIELDS.get(key.lower())
        if name is None:
            guess = get_close_matches(key.lower(), _FIELDS, n=1)
            hint = f"did you mean '{guess[0]}'?" if guess else f"the keys are {', '.join(sorted(_FIELDS))}"
            raise InputError(path, f"unknown key '{key}': {hint}")
        if name in values:
            raise InputError(path, f"'{key}' sets {name} a second time")
        try:
            values[name] = _convert(name, value, path.parent)
        except UsageError as error:
            raise InputError(path, f"'{key}': {error}") from error
    return Config(path.parent, **values)


def parse_languages(tags: str | Sequence[str]) -> tuple[str, ...]:
    """Tags in their standard spelling, each once. Any of them may be a list such as ``de,fr``."""
    listed = tags if isinstance(tags, str) else ",".join(tags)
    return tuple(dict.fromkeys(parse_language(tag.strip()) for tag in listed.split(",")))


def _parse(path: Path) -> dict[str, Any]:
    with open_text(path) as file:
        text = file.read()
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = "; write a Windows path with / or between single quotes" if "\\" in text else ""
        raise InputError(path, f"is not valid TOML: {error}{hint}") from error


def _convert(name: str, value: object, folder: Path) -> object:
    match name, value:
        case ("notes", bool()) | ("train", dict()):
            return value
        case "notes", _:
            raise UsageError("must be true or false")
        case "train", _:
            raise UsageError("must be a table, headed [train]")
        case "source", str(tag):
            return parse_language(tag)
        case "device", str(device) if device.lower() in DEVICES:
            return device.lower()
        case "device", _:
            raise UsageError(f"must be one of {', '.join(DEVICES)}")
        case "model", str(model):
            return resolve_model(folder, model)
        case "root", str():
            return value
        case "source" | "model" | "root", _:
            raise UsageError("must be one text in quotes")
    return _convert_list(name, value, folder)


def _convert_list(name: str, value: object, folder: Path) -> tuple[object, ...]:
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) and text.strip() for text in texts):
        raise UsageError("must be a text in quotes, or a list of them")
    if name == "targets":
        return parse_languages(texts) if texts else ()
    return tuple(texts if name == "properties" else (resolve_path(folder, text) for text in texts))


def resolve_model(folder: Path, name: str) -> str:
    """A folder beside the configuration, or else a name on the hub."""
    local = resolve_path(folder, name)
    return str(local) if local.is_dir() else name


def resolve_path(folder: Path, text: str) -> Path:
    if not text.isprintable():
        raise UsageError(f"{text!r} holds a control character: write a Windows path with /")
    return folder / Path(text.replace("\\", "/")).expanduser()
