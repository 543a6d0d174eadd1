"""What every syntax provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import pyoxigraph
from pyoxigraph import Quad, QuadParser, RdfFormat

from ontoloc import limits
from ontoloc.ontology.names import NO_BASE
from ontoloc.ontology.statements import Statement

Insertion = tuple[bytes, list[str], bytes]  # the text before the block, its lines, and the text after it


class Parsed:
    """Statements, parsed anew and in the same order each time that they are iterated."""

    def __init__(self, text: bytes, form: RdfFormat, prefixes: Mapping[str, str] | None = None) -> None:
        self._text, self._form, self._prefixes = text, form, prefixes
        self._parser: QuadParser | None = None

    def __iter__(self) -> Iterator[Quad]:
        # Lenient, because published vocabularies have spaces in IRIs and underscores in language tags.
        self._parser = pyoxigraph.parse(
            self._text, self._form, base_iri=NO_BASE, lenient=True, rename_blank_nodes=True
        )
        return self._parser

    @property
    def prefixes(self) -> dict[str, str]:
        """Those in force where the parser has stopped."""
        own = self._parser.prefixes if self._parser and self._prefixes is None else self._prefixes
        return dict(own or {})

    @property
    def base(self) -> str:
        return (self._parser and self._parser.base_iri) or NO_BASE


@dataclass(frozen=True)
class Setting:
    """What a block must know of the file around it."""

    prefixes: Mapping[str, str]
    base: str | None = NO_BASE  # None, to write every IRI in full
    ontology: str = ""
    declared: Mapping[str, set[str]] = field(default_factory=dict)  # entities by type, as the syntax needs


class Syntax(ABC):
    """Faults in a file are raised as ``SyntaxError``."""

    name: str
    comment = "# %s"  # the line of a marker
    streams = False  # whether the block's statements are parsed last, after exactly those of the input
    writable = True
    annotates_ontology = True  # whether a block can add a label to the ontology itself

    @abstractmethod
    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed: ...

    @abstractmethod
    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion: ...

    @property
    def companion(self) -> "Syntax":
        """The syntax of a file that holds only the labels."""
        return self

    def empty(self, prefixes: Mapping[str, str]) -> str:
        """A file without statements."""
        return "# Labels to merge with their vocabulary.\n"

    def alone(self, text: bytes, start: int, end: int) -> bytes | None:
        """A short file that says just what these lines say, on the same line numbers, where that is sure."""
        return None

    def needs(self, entity_type: str) -> bool:
        """Whether writing depends on which entities have this type."""
        return False

    def explain(self, text: bytes, error: Exception) -> tuple[str, int | None]:
        """The cause of a parser's complaint, and its line."""
        cause = re.sub(r"^Parser error (at|between) .*?\d: ", "", getattr(error, "msg", str(error)))
        return cause[:300], getattr(error, "lineno", None)


def fault(cause: str, line: int | None = None) -> SyntaxError:
    return SyntaxError(cause, (None, line, None, None))


def too_deep(line: int | None = None) -> SyntaxError:
    return fault(f"it is nested more than {limits.NESTING} levels deep", line)


def depth(text: bytes, opening: bytes, closing: bytes) -> int:
    """How deep these brackets nest, without a Python loop."""
    others = bytes(set(range(256)) - set(opening + closing))
    steps = text.translate(
        bytes.maketrans(opening + closing, b"\x01" * len(opening) + b"\xff" * len(closing)), others
    )
    return max(accumulate(memoryview(steps).cast("b")), default=0)


def split_at_line(text: bytes, place: int) -> tuple[bytes, bytes]:
    """Split before the line that ``place`` begins, so that no line changes; or else at ``place`` itself."""
    start = place
    while start and text[start - 1] in b" \t":
        start -= 1
    cut = start if text[start - 1 : start] in (b"\n", b"\r") else place
    return text[:cut], text[cut:]
