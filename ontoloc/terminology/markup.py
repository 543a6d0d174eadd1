"""Streaming the records of an XML file. The parser opens no DTD or external entity."""

from collections.abc import Collection, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from ontoloc.errors import InputError
from ontoloc.files import reading

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def root_name(path: Path) -> str | None:
    """The outermost element without its namespace, or None if the file does not begin as XML."""
    with reading(path), path.open("rb") as file:
        try:
            return _local(next(iterparse(file, ["start"]))[1].tag)
        except (ParseError, ValueError, LookupError):
            return None


def elements(path: Path, names: Collection[str]) -> Iterator[tuple[Element, list[Element]]]:
    """Each element with one of these names and its ancestors, without namespaces. It is then dropped."""
    ancestors: list[Element] = []
    with reading(path), path.open("rb") as file:
        try:
            for event, element in iterparse(file, ["start", "end"]):
                if event == "start":
                    element.tag = _local(element.tag)
                    ancestors.append(element)
                elif ancestors.pop().tag in names and ancestors:
                    yield element, ancestors
                    ancestors[-1].remove(element)
        except (ParseError, ValueError, LookupError) as error:
            raise InputError(path, f"is not well-formed XML: {error}") from error


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def language_of(element: Element) -> str:
    return element.get(LANGUAGE) or element.get("lang", "")


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
