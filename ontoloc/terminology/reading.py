"""Choosing the reader for a term file, by what the file holds."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from ontoloc.concepts import Pair
from ontoloc.errors import InputError
from ontoloc.tables import is_workbook
from ontoloc.terminology.dictionaries import dictd, ding, tei
from ontoloc.terminology.dictionaries.articles import Article, Form
from ontoloc.terminology.entries import Entry, Kind
from ontoloc.terminology.formats import babelon, table, tbx, tmx, vocabulary
from ontoloc.terminology.markup import root_name

_Reader = Callable[[Path, str, str], Iterator[Entry] | Iterator[Article]]

_BY_ROOT: dict[str | None, _Reader] = {
    "tmx": tmx.read,
    "martif": tbx.read,
    "tbx": tbx.read,
    "TEI": tei.read,
}
_QUALIFIED = re.compile(r"(.+?) \(([^()]+)\)")


def read_terms(path: Path, source: str, target: str) -> Iterator[Entry]:
    """The entries of a glossary, memory or dictionary, from ``source`` to ``target``, in the file's order."""
    for item in reader_of(path, source, target)(path, source, target):
        if isinstance(item, Article):
            yield from item.entries()
        elif entry := _complete(item):
            yield entry


def read_memory(path: Path, source: str, target: str) -> Iterator[Pair]:
    """The file as a translation memory. A pair with an empty source only lends its label to a concept."""
    if reader_of(path, source, target) is vocabulary.read:
        return vocabulary.memory(path, source, target)
    entries = (entry for entry in read_terms(path, source, target) if entry.kind is not Kind.FORBIDDEN)
    return (Pair(entry.source, entry.target, entry.concept) for entry in entries)


def read_articles(path: Path, source: str, target: str) -> Iterator[Article]:
    """Any term file as a dictionary."""
    for item in reader_of(path, source, target)(path, source, target):
        if isinstance(item, Article):
            yield item
        elif (entry := _complete(item)) and entry.kind is not Kind.FORBIDDEN:
            (form, qualifier), (translation, _) = _title(entry.source), _title(entry.target)
            gloss = "; ".join(filter(None, (qualifier, entry.gloss)))
            yield Article([form], [translation], gloss, running_text=entry.target)


def reader_of(path: Path, source: str, target: str) -> _Reader:
    """The function that reads this file's format."""
    if dictd.files(path):
        return dictd.read
    root = root_name(path)
    if root in _BY_ROOT:
        return _BY_ROOT[root]
    if root or vocabulary.recognises(path):
        return vocabulary.read
    if path.suffix.lower() in (".tmx", ".tbx", ".tei"):
        raise InputError(path, "does not begin as XML in UTF-8, UTF-16 or a single-byte encoding")
    if path.suffix.lower() in (".gz", ".xz", ".bz2"):
        raise InputError(path, "is packed: unpack it first")
    if not is_workbook(path) and ding.recognises(path, source, target):
        return ding.read
    return babelon.read if babelon.recognises(path, source, target) else table.read


def _complete(entry: Entry) -> Entry | None:
    """The entry without stray spaces, unless a side is empty."""
    source, target = (unicodedata.normalize("NFC", text.strip()) for text in entry[:2])
    if not target or not (source or entry.kind is Kind.FORBIDDEN):
        return None
    return Entry(source, target, entry.kind, entry.gloss.strip(), entry.concept.strip(), entry.parent.strip())


def _title(text: str) -> tuple[Form, str]:
    """An encyclopaedia's ``Mercury (planet)`` is the wording "Mercury" in the sense "planet"."""
    found = _QUALIFIED.fullmatch(text)
    return (Form(found[1], variants=[text]), found[2]) if found else (Form(text), "")
