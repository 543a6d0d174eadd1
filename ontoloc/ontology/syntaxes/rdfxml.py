"""RDF/XML. The block goes before the closing tag."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloc import limits
from ontoloc.ontology.names import PREFIXES, RDF, TYPE, XSD, relative
from ontoloc.ontology.statements import AXIOM, AXIOM_PARTS, Statement
from ontoloc.ontology.syntaxes import xml
from ontoloc.ontology.syntaxes.base import Insertion, Parsed, Setting, Syntax, depth, fault, split_at_line
from ontoloc.ontology.syntaxes.xml import escape

_START_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_LOCAL_NAME = re.compile(r"[^\W\d][\w.-]*\Z")
_INDENT = re.compile(rb"[\r\n]([ \t]+)<(?![!/])")


class _RdfXml(Syntax):
    name = "RDF/XML"
    comment = xml.COMMENT
    streams = True

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        """pyoxigraph is fast, but takes a file that was cut short, and only the plainest XML."""
        root = xml.find_root(text)
        if RDF not in root.namespaces.values() and RDF.encode() not in text:
            raise fault(f"its root is <{root.name}>, and it does not use the RDF namespace")
        plain = b""
        if (
            b"<!DOCTYPE" not in text[: root.start]
            and b"<![CDATA[" not in text
            and xml.closing_tag(text, root)
        ):
            plain = _without_comments(text[root.start :])
            if b"\r" in plain:
                plain = plain.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not plain or _depth(plain) > limits.NESTING:
            plain = xml.simplify(text).encode()
        return Parsed(plain, RdfFormat.RDF_XML, root.namespaces)

    def explain(self, text: bytes, error: Exception) -> tuple[str, int | None]:
        if getattr(error, "lineno", None) is None:
            try:
                xml.check(text)
            except SyntaxError as placed:  # unlike pyoxigraph, expat knows the line
                error = placed
        return super().explain(text, error)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        root = xml.find_root(text)
        namespaces = root.namespaces
        if root.name == root.prefix + "RDF" and namespaces.get(root.prefix[:-1]) == RDF:
            head, tail = xml.split_before_end(text, root)
        else:  # a single resource is the root, and needs one around it to have siblings
            before, rest = split_at_line(text, root.start)
            end = xml.last_markup(rest)
            head = before + f'<rdf:RDF xmlns:rdf="{RDF}">'.encode() + newline + rest[:end]
            tail, namespaces = b"</rdf:RDF>" + rest[end:], {"rdf": RDF}
        indent = _INDENT.search(text, root.start, root.start + 100_000)
        writer = _Writer(namespaces, indent[1].decode()[:8] if indent else "  ")
        return head, list(writer.lines(statements)), tail

    def empty(self, prefixes: Mapping[str, str]) -> str:
        declared = "".join(f'\n    xmlns:{name}="{iri}"' for name, iri in prefixes.items())
        return f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{declared}>\n</rdf:RDF>\n'

    def alone(self, text: bytes, start: int, end: int) -> bytes | None:
        root = xml.find_root(text)
        opening = _START_TAG.match(text, root.start)
        if opening is None or text[end:].lstrip() != text[xml.closing_tag(text, root) :]:
            return None
        return text[: opening.end()] + b"\n" * text.count(b"\n", opening.end(), start) + text[start:]


def _without_comments(text: bytes) -> bytes:
    first, *others = text.split(b"<!--")
    return b"".join((first, *(part.partition(b"-->")[2] for part in others)))


def _depth(text: bytes) -> int:
    """An estimate that needs no loop over the elements. It is low by each empty one without attributes."""
    marks = text.translate(None, bytes(set(range(256)) - set(b"</>\"'")))
    return depth(marks.replace(b"</", b")").replace(b"/>", b")"), b"<", b")")


class _Writer:
    def __init__(self, namespaces: Mapping[str, str], indent: str) -> None:
        self._prefixes = {iri: name for name, iri in sorted(namespaces.items())}
        self._indent = indent
        self._tags: dict[str, tuple[str, str]] = {}
        # Attributes never take the default namespace.
        self._rdf = self._prefixes.get(RDF) or _unused("rdf", namespaces)
        self._declaration = "" if self._prefixes.get(RDF) else f' xmlns:{self._rdf}="{RDF}"'
        self._prefixes[RDF] = self._rdf

    def lines(self, statements: Sequence[Statement]) -> Iterator[str]:
        description = f"{self._rdf}:Description"
        for subject, found in groupby(statements, lambda statement: statement.subject):
            group = list(found)
            about = f'{self._rdf}:about="{escape(relative(subject))}"'
            yield f"{self._indent}<{description}{self._declaration} {about}>"
            yield from (self._property(*statement[1:4]) for statement in group)
            yield f"{self._indent}</{description}>"
            for statement in group:
                if statement.provenance:
                    yield from self._axiom(statement)

    def _axiom(self, statement: Statement) -> Iterator[str]:
        yield f"{self._indent}<{self._rdf}:Description{self._declaration}>"
        yield self._property(TYPE, AXIOM, None)
        yield self._property(AXIOM_PARTS[0], statement.subject, None)
        yield self._property(AXIOM_PARTS[1], statement.predicate, None)
        yield self._property(AXIOM_PARTS[2], statement.value, statement.language)
        yield from (self._property(iri, value, "") for iri, value in statement.provenance)
        yield f"{self._indent}</{self._rdf}:Description>"

    def _property(self, iri: str, value: str, language: str | None) -> str:
        opening, name = self._tags.get(iri) or self._tag(iri)
        if language is None:
            return f'{opening} {self._rdf}:resource="{escape(relative(value))}"/>'
        # The datatype keeps a text from inheriting the root's xml:lang.
        kind = f'xml:lang="{escape(language)}"' if language else f'{self._rdf}:datatype="{XSD}string"'
        return f"{opening} {kind}>{escape(value)}</{name}>"

    def _tag(self, iri: str) -> tuple[str, str]:
        found = _LOCAL_NAME.search(iri)
        if not found:
            raise fault(f"RDF/XML cannot write the property {iri}")
        namespace, declaration = iri[: found.start()], ""
        prefix = self._prefixes.get(namespace)
        if prefix is None:
            usual = next((name for name, known in PREFIXES.items() if known == namespace), "ns")
            prefix = _unused(usual, {self._rdf: RDF})
            declaration = f' xmlns:{prefix}="{escape(namespace)}"'
        name = f"{prefix}:{found[0]}" if prefix else found[0]
        self._tags[iri] = f"{self._indent * 2}<{name}{declaration}", name
        return self._tags[iri]


def _unused(prefix: str, taken: Mapping[str, str]) -> str:
    while prefix in taken:
        prefix += "_"
    return prefix


RDF_XML = _RdfXml()
