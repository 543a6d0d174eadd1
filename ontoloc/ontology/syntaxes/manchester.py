"""OWL Manchester syntax. The block goes at the end, and opens a second frame for each entity."""

import re
from collections.abc import Sequence

from ontoloc.ontology.names import OWL, RDFS, Spelling
from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes.base import Insertion, Setting
from ontoloc.ontology.syntaxes.owl import Assertion, HornedSyntax, assertion, quoted, structure

_DEEPER = re.compile(rb"\b(?:some|only|not|min|max|exactly)\b|Annotations:")
_BESIDE = re.compile(rb",|\b(?:and|or)\b|\b(?!Annotations)[A-Z]\w+:\s")
_FRAMES = {
    OWL + "Class": "Class",
    OWL + "ObjectProperty": "ObjectProperty",
    OWL + "DatatypeProperty": "DataProperty",
    OWL + "AnnotationProperty": "AnnotationProperty",
    RDFS + "Datatype": "Datatype",
}


class _Manchester(HornedSyntax):
    name = "OWL Manchester syntax"
    serialization = "omn"
    annotates_ontology = False

    def nesting(self, text: bytes) -> int:
        """Restrictions and annotations also nest without brackets."""
        runs = (len(_DEEPER.findall(run)) for run in _BESIDE.split(structure(text)))
        return max(super().nesting(text), *runs)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        iri = Spelling(setting.prefixes)
        return text, [line for statement in statements for line in _frame(statement, setting, iri)], b""


def _frame(statement: Statement, setting: Setting, iri: Spelling) -> tuple[str, str]:
    subject, predicate, value, language, _, provenance = statement
    kind = assertion(statement, setting)
    frames = (frame for name, frame in _FRAMES.items() if subject in setting.declared.get(name, ()))
    frame = next(frames, "Individual") if kind is Assertion.ANNOTATION else "Individual"
    if kind is Assertion.CLASS:
        return f"{frame}: {iri[subject]}", f"    Types: {iri[value]}"
    notes = ", ".join(f"{iri[name]} {quoted(note, '')}" for name, note in provenance)
    section = "Annotations:" if kind is Assertion.ANNOTATION else "Facts:"
    target = iri[value] if language is None else quoted(value, language)
    parts = (section, notes and f"Annotations: {notes}", iri[predicate], target)
    return f"{frame}: {iri[subject]}", "    " + " ".join(filter(None, parts))


MANCHESTER = _Manchester()
