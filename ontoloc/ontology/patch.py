"""Corrections to labels that are part of the input, as a SPARQL Update."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from ontoloc.concepts import Label
from ontoloc.ontology.document import Document
from ontoloc.ontology.labels import ANONYMOUS
from ontoloc.ontology.names import LITERAL_FORM, NOT_IN_IRI, relative
from ontoloc.ontology.syntaxes.turtle import literal


class Correction(NamedTuple):
    subject: str
    old: Label  # as the document has it
    text: str  # empty, to delete the label


def sparql_patch(document: Document, corrections: Iterable[Correction]) -> str:
    """One operation for each form of each label. It changes nothing where the old wording is gone."""
    operations = set()
    for correction in corrections:
        old = correction.old
        for form in document.vocabulary.concepts[correction.subject].labels:
            if (form.text, form.language.lower(), form.role) == (old.text, old.language.lower(), old.role):
                operations.add((correction.subject, "\n".join(_operation(correction, form))))
    return " ;\n\n".join(operation for _, operation in sorted(operations)) + "\n" if operations else ""


def _operation(correction: Correction, form: Label) -> Iterator[str]:
    owner = f"{_iri(correction.subject)} {_iri(form.property)}"
    node = "?label" if form.node == ANONYMOUS else _iri(form.node or "")
    place = f"{node} {_iri(LITERAL_FORM)}" if form.node else owner
    link = f"{owner} {node} . " if form.node else ""
    if form.graph:
        yield f"WITH {_iri(form.graph)}"
    if correction.text:
        yield f"DELETE {{ {place} ?old }}"
        yield f"INSERT {{ {place} ?new }}"
    elif form.node:
        yield f"DELETE {{ {node} ?p ?o . ?s ?q {node} }}"
        link += f"{node} ?p ?o . ?s ?q {node} . "
    else:
        yield f"DELETE {{ {place} ?old }}"
    # The tag is matched and copied, not spelled out: stores differ on whether de-CH equals de-ch.
    yield f"WHERE {{ {link}{place} ?old ."
    yield f"  FILTER (STR(?old) = {_string(form.text)})"
    yield f"  FILTER (LCASE(LANG(?old)) = {_string(form.language.lower())})"
    if correction.text:
        yield f"  BIND (STRLANG({_string(correction.text)}, LANG(?old)) AS ?new)"
    yield "}"


def _iri(iri: str) -> str:
    """SPARQL has no escape for what an IRI must not hold, so this is the nearest that it can say."""
    return f"<{NOT_IN_IRI.sub(lambda found: quote(found[0]), relative(iri))}>"


def _string(text: str) -> str:
    """SPARQL expands a backslash and a "u" before it parses anything, so the two must never meet."""
    parts = [literal(part, "") for part in re.split(r"(?<=\\)(?=[uU])", text)]
    return parts[0] if len(parts) == 1 else f"CONCAT({', '.join(parts)})"
