"""Translations, and the statements that they become."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ontoloc.concepts import Concept, Label, Role
from ontoloc.errors import OutputError
from ontoloc.ontology.document import Document
from ontoloc.ontology.labels import ANONYMOUS
from ontoloc.ontology.names import BABELON, LITERAL_FORM, SKOSXL, TYPE, split
from ontoloc.ontology.properties import ALT_LABEL, HIDDEN_LABEL, PREF_LABEL
from ontoloc.ontology.statements import Statement

_ROLE_ORDER = {role: place for place, role in enumerate(Role)}


class Provenance(NamedTuple):
    """Where a translation came from, in Babelon's terms. Empty values are left out."""

    translator: str
    status: str = ""
    date: str = ""
    confidence: float | None = None
    expertise: str = ""


class Addition(NamedTuple):
    subject: str
    source: Label  # from ``Document.sources`` or ``Document.synonym_source``
    text: str
    language: str
    provenance: Provenance | None = None


def statements_for(document: Document, additions: Iterable[Addition]) -> list[Statement]:
    """Each addition in all the forms of its source, without what the document has, in a fixed order."""
    found: list[Statement] = []
    for subject, group in groupby(sorted(additions, key=_order), lambda addition: addition.subject):
        concept = document.vocabulary.concepts.get(subject) or Concept(subject)
        sources = document.forms(concept)
        present = {(label.property, label.text, label.language.lower()) for label in concept.labels}
        new = []
        for addition in group:
            for form in _forms(addition.source, sources):
                entry = (form.property, addition.text, addition.language.lower())
                if entry not in present:
                    present.add(entry)
                    new.append(form._replace(text=addition.text, language=addition.language))
                    found += _mirror(document, addition, form)
        _check_skos(document, concept, new)
    return found


def mint(subject: str, source: Label, language: str) -> str:
    """The IRI of a new SKOS-XL label, beside its source's. Correcting the wording does not change it."""
    namespace = split(source.node if source.node and source.node != ANONYMOUS else subject)[0]
    if namespace.endswith("://"):  # the subject is a bare host name
        namespace = subject + "/"
    digest = hashlib.sha256("\n".join((subject, source.property, source.text)).encode()).hexdigest()
    return f"{namespace}xl_{language.lower()}_{digest[:16]}"


def _order(addition: Addition) -> tuple[str, str, int, str, str, str]:
    subject, source, text, language, _ = addition
    return subject, language, _ROLE_ORDER[source.role], source.property, source.text, text


def _forms(source: Label, sources: Sequence[list[Label]]) -> Sequence[Label]:
    for forms in sources:
        if forms[0].text == source.text and forms[0].property == source.property:
            # A source that is preferred and alternative at once breaks S13; its translation need not.
            return [form for form in forms if form.role is forms[0].role]
    return [source]


def _mirror(document: Document, addition: Addition, form: Label) -> Iterator[Statement]:
    subject, _, text, language, provenance = addition
    notes = _annotations(provenance) if provenance else ()
    if form.node is None:
        yield Statement(subject, form.property, text, language, form.graph, notes)
        return
    node = mint(subject, form, language)
    yield Statement(subject, form.property, node, None, form.graph)
    yield Statement(node, TYPE, SKOSXL + "Label", None, form.graph)
    yield Statement(node, LITERAL_FORM, text, language, form.graph, notes)
    for link, nodes in document.translation_links.items():
        if form.node in nodes:
            backwards = link.lower().endswith(("of", "from"))  # isTranslationOf, translatedFrom
            start, end = (node, form.node) if backwards else (form.node, node)
            yield Statement(start, link, end, None, form.graph)


def _annotations(provenance: Provenance) -> tuple[tuple[str, str], ...]:
    values = {
        "translation_confidence": "" if provenance.confidence is None else f"{provenance.confidence:.2f}",
        "translation_date": provenance.date,
        "translation_status": provenance.status,
        "translator": provenance.translator,
        "translator_expertise": provenance.expertise,
    }
    return tuple((BABELON + name, value) for name, value in values.items() if value)


def _check_skos(document: Document, concept: Concept, new: Sequence[Label]) -> None:
    """The last line of defence for S13 and S14."""
    names: dict[str, str] = {}
    uses: dict[tuple[str, str], str] = {}
    languages = {label.language.lower() for label in new}
    old = [label for label in concept.labels if label.language in languages and not label.derived]
    for place, label in enumerate((*old, *new)):
        standard, language = document.standard(label), label.language.lower()
        if standard not in (PREF_LABEL, ALT_LABEL, HIDDEN_LABEL):
            continue
        second_name = standard == PREF_LABEL and names.setdefault(language, label.text) != label.text
        second_use = uses.setdefault((label.text, language), standard) != standard
        if place >= len(old) and (second_name or second_use):
            fault = "a second preferred label" if second_name else "two kinds of label at once"
            raise OutputError(document.path, f'"{label.text}" would be {fault} on {concept.iri}')
