"""OWL functional syntax. The block goes before the ontology's closing bracket."""

from collections.abc import Sequence

from ontoloc.ontology.names import Spelling
from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes.base import Insertion, Setting, split_at_line
from ontoloc.ontology.syntaxes.owl import Assertion, HornedSyntax, assertion, quoted, structure


class _Functional(HornedSyntax):
    name = "OWL functional syntax"
    serialization = "ofn"

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        head, tail = split_at_line(text, structure(text).rfind(b")"))
        iri = Spelling(setting.prefixes)
        return head, [_axiom(statement, setting, iri) for statement in statements], tail


def _axiom(statement: Statement, setting: Setting, iri: Spelling) -> str:
    subject, predicate, value, language, _, provenance = statement
    kind = assertion(statement, setting)
    if kind is Assertion.CLASS:
        return f"{kind}({iri[value]} {iri[subject]})"
    notes = "".join(f"Annotation({iri[name]} {quoted(note, '')}) " for name, note in provenance)
    target = iri[value] if language is None else quoted(value, language)
    return f"{kind}({notes}{iri[predicate]} {iri[subject]} {target})"


FUNCTIONAL = _Functional()
