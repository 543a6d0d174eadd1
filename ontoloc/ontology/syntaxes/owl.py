"""What the syntaxes share that write OWL axioms instead of triples."""

import re
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloc import limits
from ontoloc.ontology.names import OWL, RDFS, TYPE
from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes.base import Parsed, Setting, Syntax, depth, fault, too_deep
from ontoloc.ontology.syntaxes.rdfxml import RDF_XML

_NOT_STRUCTURE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|<[^<>\s]*+>|#[^\r\n]*+', re.S)


class Assertion(StrEnum):
    CLASS = "ClassAssertion"
    OBJECT = "ObjectPropertyAssertion"
    DATA = "DataPropertyAssertion"
    ANNOTATION = "AnnotationAssertion"


def assertion(statement: Statement, setting: Setting) -> Assertion:
    """The axiom that makes this triple, given how the ontology declares its property."""
    if statement.predicate == TYPE:
        return Assertion.CLASS
    if statement.predicate in setting.declared.get(OWL + "ObjectProperty", ()):
        return Assertion.OBJECT
    if statement.predicate in setting.declared.get(OWL + "DatatypeProperty", ()):
        return Assertion.DATA
    return Assertion.ANNOTATION


def quoted(text: str, language: str) -> str:
    """A literal of the functional and Manchester syntaxes, which have no escape for a line break."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"@{language}' if language else f'"{escaped}"'


def structure(text: bytes) -> bytes:
    """The text with its strings, IRIs and comments blanked out."""
    return _NOT_STRUCTURE.sub(lambda found: b" " * len(found[0]), text)


class OwlSyntax(Syntax):
    @property
    def companion(self) -> Syntax:
        return RDF_XML

    def needs(self, entity_type: str) -> bool:
        return entity_type.startswith((OWL, RDFS))


class HornedSyntax(OwlSyntax):
    """One that py-horned-owl reads. It follows no imports."""

    serialization: str

    def nesting(self, text: bytes) -> int:
        return depth(structure(text), b"([{", b")]}")

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        import pyhornedowl

        if self.nesting(text) > limits.NESTING:  # its parser recurses, and would take the process down
            raise too_deep()
        try:
            ontology = pyhornedowl.open_ontology_from_string(text.decode(), self.serialization)
            triples = ontology.save_to_string("nt")
        except BaseException as error:
            if isinstance(error, Exception) or type(error).__name__ == "PanicException":
                raise _fault(str(error), text) from error
            raise
        return Parsed(triples.encode(), RdfFormat.TURTLE, dict(ontology.prefix_mapping))


def _fault(message: str, text: bytes) -> SyntaxError:
    """The library's messages are dumps of its data structures."""
    offset = re.search(r"Byte(?:Position|Span)\((\d+)", message)
    line = text.count(b"\n", 0, int(offset[1])) + 1 if offset else None
    if expected := re.search(r"positives: \[(.+?)\]", message):
        return fault(f"expected one of {expected[1]}", line)
    said = re.search(r'Error\("(.+?)",', message)
    return fault(said[1] if said else message, line)
