"""Turtle and its family: TriG, N-Triples and N-Quads. The block goes at the end, one statement a line."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse

from ontoloc import limits
from ontoloc.ontology.names import TYPE, Spelling
from ontoloc.ontology.statements import AXIOM, AXIOM_PARTS, Statement
from ontoloc.ontology.syntaxes.base import Insertion, Parsed, Setting, Syntax, depth, too_deep

_BATCH = 10_000
_STRING = re.compile(rb'""".*?"""|"(?:[^"\\\n]|\\.)*+"|(?<!\S)#[^\n]*+', re.DOTALL)
_DIRECTIVES = (re.compile(rb"prefix\s[^<\"]{0,99}<[^>]*>\s*\.?"), re.compile(rb"base\s*<[^>]*>\s*\.?"))
_NEEDS_ESCAPE = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')
_LINE_BREAKS = {code: f"\\u{code:04X}" for code in (0x7F, 0x85, 0x2028, 0x2029)}  # to some readers


@dataclass(frozen=True)
class _Turtle(Syntax):
    name: str
    form: RdfFormat
    abbreviates: bool
    streams = True

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        # Only quoted triples nest in a way that can overflow the parser's stack.
        if text.count(b"<<") > limits.NESTING and _quoting(text) > limits.NESTING:
            raise too_deep()
        return Parsed(text, self.form)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        return text, self.lines(statements, setting), b""

    def alone(self, text: bytes, start: int, end: int) -> bytes | None:
        if text[end:].strip():
            return None
        lower = text[:start].lower()
        last = max((found.end() for pattern in _DIRECTIVES for found in pattern.finditer(lower)), default=0)
        head = Parsed(text[:last], self.form)
        with suppress(SyntaxError):  # what looked like the last directive may have been part of a literal
            deque(head, maxlen=0)
        directives = [
            f"@base <{head.base}> .",
            *(f"@prefix {name}: <{iri}> ." for name, iri in head.prefixes.items()),
        ]
        opening = " ".join(directives).encode() if self.form == RdfFormat.TRIG else b""
        return opening + b"\n" * text.count(b"\n", 0, start) + text[start:end]

    def empty(self, prefixes: Mapping[str, str]) -> str:
        declared = prefixes.items() if self.abbreviates else ()
        return super().empty(prefixes) + "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in declared)

    def lines(self, statements: Sequence[Statement], setting: Setting) -> list[str]:
        iri = Spelling(setting.prefixes if self.abbreviates else {}, setting.base)
        lines = []
        for statement in statements:
            subject, predicate, value, language, graph, provenance = statement
            target = iri[value] if language is None else literal(value, language)
            verb = "a" if predicate == TYPE and self.abbreviates else iri[predicate]
            triples = [f"{iri[subject]} {verb} {target}"]
            if provenance:
                triples += _axiom(statement, target, iri)
            if graph is None:
                lines += [triple + " ." for triple in triples]
            elif self.abbreviates:
                lines += [f"{iri[graph]} {{ {triple} . }}" for triple in triples]
            else:
                lines += [f"{triple} {iri[graph]} ." for triple in triples]
        return lines


def _quoting(text: bytes) -> int:
    return depth(_STRING.sub(b"", text).replace(b"<<", b"\0").replace(b">>", b"\1"), b"\0", b"\1")


def literal(text: str, language: str) -> str:
    # JSON's escapes are all Turtle's too.
    escape = _NEEDS_ESCAPE.search(text)
    quoted = json.dumps(text, ensure_ascii=False).translate(_LINE_BREAKS) if escape else f'"{text}"'
    return f"{quoted}@{language}" if language else quoted


def as_quads(statements: Sequence[Statement]) -> Iterator[Quad]:
    """The statements as a parser would give them, in their order."""
    for start in range(0, len(statements), _BATCH):
        lines = TRIG.lines(statements[start : start + _BATCH], Setting({}, None))
        yield from parse("\n".join(lines), RdfFormat.TRIG, lenient=True, rename_blank_nodes=True)


def _axiom(statement: Statement, target: str, iri: Spelling) -> Iterator[str]:
    node = "_:ontoloc" + sha256(repr(statement).encode()).hexdigest()[:16]
    yield f"{node} {iri[TYPE]} {iri[AXIOM]}"
    for part, value in zip(
        AXIOM_PARTS, (iri[statement.subject], iri[statement.predicate], target), strict=True
    ):
        yield f"{node} {iri[part]} {value}"
    for part, value in statement.provenance:
        yield f"{node} {iri[part]} {literal(value, '')}"


# TriG includes Turtle, and a file with named graphs is not always named for them.
TURTLE = _Turtle("Turtle", RdfFormat.TRIG, abbreviates=True)
TRIG = _Turtle("TriG", RdfFormat.TRIG, abbreviates=True)
N_TRIPLES = _Turtle("N-Triples", RdfFormat.TRIG, abbreviates=False)
N_QUADS = _Turtle("N-Quads", RdfFormat.N_QUADS, abbreviates=False)
