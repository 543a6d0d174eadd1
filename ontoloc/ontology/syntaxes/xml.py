"""What RDF/XML and OWL/XML share. Expat opens no file and no connection unless it is told to."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple
from xml.parsers import expat

from ontoloc import limits
from ontoloc.errors import InputError
from ontoloc.ontology.syntaxes.base import fault, split_at_line, too_deep

if TYPE_CHECKING:
    from ontoloc.ontology.source import Source

COMMENT = "<!-- %s -->"
_REFERENCE = re.compile(r"&([^#;&\s]+);")
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)


class Root(NamedTuple):
    name: str  # with its prefix
    attributes: Mapping[str, str]
    start: int

    @property
    def namespaces(self) -> dict[str, str]:
        return {name[6:]: iri for name, iri in self.attributes.items() if name.partition(":")[0] == "xmlns"}

    @property
    def prefix(self) -> str:
        """With its colon, if there is one."""
        return self.name[: self.name.find(":") + 1]


def escape(text: str) -> str:
    """For an element or an attribute, on one line."""
    if not _SPECIAL.search(text):
        return text
    if illegal := _ILLEGAL.search(text):
        raise fault(f"XML cannot hold the character U+{ord(illegal[0]):04X} in {text!r}")
    return text.translate(_ESCAPES)


class _Found(Exception):
    pass


def find_root(text: bytes) -> Root:
    parser, skipped = _parser(), _leading_space(text)
    roots = []

    def start(name: str, attributes: dict[str, str]) -> None:
        roots.append(Root(name, attributes, skipped + parser.CurrentByteIndex))
        raise _Found

    parser.StartElementHandler = start
    with suppress(_Found):
        _run(parser, text)
    return roots[0]


def last_markup(text: bytes) -> int:
    """Where the root element ends: before the comments and instructions that follow it."""
    end = len(text)
    while True:
        while end and text[end - 1] in b" \t\r\n":
            end -= 1
        if not text.endswith((b"-->", b"?>"), 0, end):
            return end
        end = max(0, text.rfind(b"<!--" if text.endswith(b"-->", 0, end) else b"<?", 0, end))


def closing_tag(text: bytes, root: Root) -> int | None:
    end = last_markup(text)
    start = text.rfind(b"<", 0, end)
    return (
        start
        if text[start:end].split() in ([f"</{root.name}>".encode()], [f"</{root.name}".encode(), b">"])
        else None
    )


def split_before_end(text: bytes, root: Root) -> tuple[bytes, bytes]:
    place = closing_tag(text, root)
    if place is None:
        raise fault(f"{root.name} has no closing tag")
    return split_at_line(text, place)


def check(text: bytes) -> None:
    """Raise the first fault against the rules of XML."""
    _run(_parser(), text)


def simplify(text: bytes) -> str:
    """The same elements and texts without entities, character data sections and comments."""
    parser = _parser()
    parts: list[str] = []
    level, room = 0, max(limits.SMALL_BYTES, len(text) * limits.ENTITY_RATIO)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal level
        level += 1
        if level > limits.NESTING:
            raise too_deep(parser.CurrentLineNumber)
        parts.append(f"<{name}{''.join(f' {key}={_quoted(value)}' for key, value in attributes.items())}>")

    def end(name: str) -> None:
        nonlocal level
        level -= 1
        parts.append(f"</{name}>")

    def characters(data: str) -> None:
        nonlocal room
        room -= len(data)
        if room < 0:
            raise fault(f"its entities expand to more than {limits.ENTITY_RATIO} times its size")
        parts.append(data if data.isspace() and "\r" not in data else escape(data))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    _run(parser, text)
    return "".join(parts)


def elements(source: Source) -> list[tuple[str, dict[str, str]]]:
    """The local names and attributes of a small file's elements."""
    parser = _parser()
    found = []
    parser.StartElementHandler = lambda name, attributes: found.append((name.rpartition(":")[2], attributes))
    try:
        _run(parser, source.text)
    except SyntaxError as error:
        raise InputError(source.path, f"cannot be read as XML: {error.msg}", error.lineno) from error
    return found


def _quoted(value: str) -> str:
    return f'"{escape(value)}"'


def _parser() -> expat.XMLParserType:
    parser = expat.ParserCreate("utf-8")  # the text has been converted, whatever it declares
    parser.buffer_text = True
    sizes: dict[str, int] = {}

    def declare(name: str, _parameter: bool, value: str | None, *_: object) -> None:
        # Expat's own limit on amplification covers an entity that refers to one declared later.
        size = len(value or "") + sum(sizes.get(inner, 0) for inner in _REFERENCE.findall(value or ""))
        if sizes.setdefault(name, size) > limits.ENTITY_CHARACTERS:
            cause = f"the entity {name} expands to more than {limits.ENTITY_CHARACTERS:,} characters"
            raise fault(cause, parser.CurrentLineNumber)

    def external(name: str | None, *_: object) -> int:
        cause = f"the entity {name} stands for another file, and no other file is read: put its text in place"
        raise fault(cause, parser.CurrentLineNumber)

    parser.EntityDeclHandler = declare
    parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = external
    return parser


def _leading_space(text: bytes) -> int:
    """Editors leave empty lines above the XML declaration, where XML allows none."""
    found = re.match(rb"\s+(?=<\?xml)", text)
    return found.end() if found else 0


def _run(parser: expat.XMLParserType, text: bytes) -> None:
    skipped = _leading_space(text)
    try:
        parser.Parse(memoryview(text)[skipped:], True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
            cause = "it ends too early, and may have been cut short"
        raise fault(cause, error.lineno + text.count(b"\n", 0, skipped)) from error
