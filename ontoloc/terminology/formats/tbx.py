"""Termbases in TBX, of 2008 (termEntry, langSet, tig) and of 2019 (conceptEntry, langSec, termSec)."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ontoloc.terminology.entries import Entry, Kind, in_language, require_languages
from ontoloc.terminology.markup import elements, language_of, text_of

_STATUS = ("administrativeStatus", "normativeAuthorization", "usageStatus")
_FORBIDDEN = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


class _Term(NamedTuple):
    text: str
    status: str


def read(path: Path, source: str, target: str) -> Iterator[Entry]:
    present: set[str] = set()
    for entry, _ in elements(path, ["termEntry", "conceptEntry"]):
        terms: dict[str, list[_Term]] = defaultdict(list)
        sections, shared = defaultdict(list), []
        for child in entry:
            if child.tag in ("langSet", "langSec"):
                terms[language_of(child)] += _terms(child)
                sections[language_of(child)].append(child)
            else:
                shared.append(child)
        present.update(terms)
        described = [*shared, *in_language(sections, source)]
        gloss = " ".join(text for part in described for text in _values(part, "subjectField", "definition"))
        targets = sorted(in_language(terms, target), key=lambda term: not term.status.startswith("preferred"))
        for term in in_language(terms, source):
            for translation in targets:
                kind = Kind.FORBIDDEN if translation.status.startswith(_FORBIDDEN) else Kind.TERM
                yield Entry(term.text, translation.text, kind, gloss)
    require_languages(path, present, (source, target))


def _terms(section: Element) -> Iterator[_Term]:
    for group in section:
        # An unprocessed term is one that nobody has read, such as machine output in an export.
        if group.tag in ("tig", "ntig", "termSec") and "unprocessed" not in _values(group, "processStatus"):
            status = "".join(_values(group, *_STATUS)).replace(" ", "").lower()
            yield _Term(text_of(group.find(".//term")), status)


def _values(element: Element, *categories: str) -> list[str]:
    """TBX names a data category either in a ``type`` attribute or as the element itself."""
    return [text_of(part).strip() for part in element.iter() if part.get("type", part.tag) in categories]
