"""Translation memories in TMX."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ontoloc.terminology.entries import Entry, in_language, require_languages
from ontoloc.terminology.markup import elements, language_of, text_of

_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # these hold the original document's markup
_MACHINE = "MT!"  # the author that translation tools record for machine output


def read(path: Path, source: str, target: str) -> Iterator[Entry]:
    present: set[str] = set()
    for unit, _ in elements(path, ["tu"]):
        segments = defaultdict(list)
        for variant in unit.iterfind("tuv"):
            present.add(language_of(variant))
            if (_author(variant) or _author(unit)) != _MACHINE:
                segments[language_of(variant)].append(_segment(variant))
        for text in in_language(segments, source):
            for translation in in_language(segments, target):
                yield Entry(text, translation)
    require_languages(path, present, (source, target))


def _author(element: Element) -> str | None:
    return element.get("changeid") or element.get("creationid")


def _segment(variant: Element) -> str:
    for code in [element for element in variant.iter() if element.tag in _NATIVE_CODE]:
        code.text = None
        del code[:]
    return text_of(variant.find("seg"))
