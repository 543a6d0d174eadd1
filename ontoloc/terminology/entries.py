"""What a term file says, whatever its format."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, TypeVar

from ontoloc.errors import InputError
from ontoloc.languages import covers, primary

T = TypeVar("T")


class Kind(StrEnum):
    TERM = "term"
    FORBIDDEN = "forbidden"  # ``target`` must not translate ``source``, or anything if that is empty
    KEEP = "keep"  # do not translate; ``target`` repeats ``source``


class Entry(NamedTuple):
    source: str
    target: str
    kind: Kind = Kind.TERM
    gloss: str = ""  # a definition, abstract or subject field
    concept: str = ""
    parent: str = ""


def in_language(texts: Mapping[str, list[T]], language: str) -> list[T]:
    """The texts under the closest tags: ``de-CH`` falls back to ``de``, and ``de`` to its regions."""
    tags = {tag: tag.replace("_", "-").lower() for tag in texts}
    for wanted in (language.lower(), primary(language)):
        if found := [text for tag in texts if tags[tag] == wanted for text in texts[tag]]:
            return found
    return [text for tag in texts if covers(language, tags[tag]) for text in texts[tag]]


def require_languages(path: Path, present: Collection[str], wanted: Iterable[str]) -> None:
    """Refuse a file whose language tags do not include the wanted ones."""
    tags = {tag: [tag] for tag in present if tag}
    if missing := [language for language in wanted if not in_language(tags, language)]:
        has = f"its languages are {', '.join(sorted(tags))}" if tags else "it has no terms with a language"
        raise InputError(path, f"has no terms in {' or '.join(missing)}; {has}")
