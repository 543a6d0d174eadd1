"""The Ding format: ``Gefäß {n}; Behälter {m} | Gefäße {pl} :: vessel | vessels``."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.languages import primary
from ontoloc.tables import open_text
from ontoloc.terminology.dictionaries.articles import Article, is_reversed, languages_in_name
from ontoloc.terminology.dictionaries.notation import parse_side
from ontoloc.terminology.dictionaries.pairing import article, context

_GENDER = re.compile(r"\{(?:[mfn]|pl)\}")


def recognises(path: Path, source: str, target: str) -> bool:
    top = [line for _, line in islice(_lines(path, source, target), 5)]
    return sum("::" in line and "\t" not in line for line in top) > len(top) / 2


def read(path: Path, source: str, target: str) -> Iterator[Article]:
    reverse = is_reversed(path, languages_in_name(path) or _languages(path, source, target), source, target)
    for number, line in _lines(path, source, target):
        left, found, right = line.partition("::")
        if not found:
            raise InputError(path, "has no '::' between its two languages", number)
        yield from parse_line(right, left) if reverse else parse_line(left, right)


def parse_line(source: str, target: str) -> Iterator[Article]:
    """An article for the headword, and one for each sub-entry after a ``|``."""
    sources, targets = source.split("|"), target.split("|")
    if len(sources) != len(targets):  # only the headwords are sure to belong together
        del sources[1:], targets[1:]
    inherited: list[str] = []
    for part, texts in enumerate(zip(sources, targets, strict=True)):
        sides = parse_side(texts[0]), parse_side(texts[1])
        found = article(*sides, inherited, part, len(sources))
        yield found
        if part == 0:
            inherited = [*context(*sides), *(form.text for form in found.sources)]


def _lines(path: Path, source: str, target: str) -> Iterator[tuple[int, str]]:
    with open_text(path, (source, target)) as text:
        for number, line in enumerate(text, 1):
            if line.strip() and not line.startswith("#"):
                yield number, line


def _languages(path: Path, source: str, target: str) -> list[str]:
    """Where the name does not say: English is the side without genders."""
    top = [line.partition("::") for _, line in islice(_lines(path, source, target), 1000)]
    left, right = (any(_GENDER.search(sides[index]) for sides in top) for index in (0, 2))
    if {primary(source), primary(target)} != {"de", "en"} or left == right:
        raise InputError(path, "does not say its languages: name it after them, left first, as in de-en.txt")
    return ["de", "en"] if left else ["en", "de"]
