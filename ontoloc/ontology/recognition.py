"""Telling which of some statements make up labels such as ontoloc writes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ontoloc.ontology.document import Document
from ontoloc.ontology.facts import graph_of, text_of
from ontoloc.ontology.names import BABELON, LITERAL_FORM, SKOSXL, TYPE, is_blank
from ontoloc.ontology.properties import Properties, names_translation
from ontoloc.ontology.statements import AXIOM, AXIOM_PARTS, Entry, Statement

_XL_TYPE = (TYPE, SKOSXL + "Label")


def recognise_labels(
    document: Document, quads: Sequence[Any], languages: Mapping[str, str]
) -> tuple[list[Entry], list[int]]:
    """The labels in those languages, and the places of the statements that belong to none."""
    statements = {place: found for place, quad in enumerate(quads) if (found := _statement(quad, languages))}
    used = _fold_provenance(statements)
    predicates = {statement.predicate for statement in statements.values()}
    kinds = {iri: document.kinds.get(iri) or Properties().kind(iri) for iri in predicates}
    links = {iri for iri in predicates if iri in document.translation_links or names_translation(iri)}
    tags = set(languages.values())

    forms = {s.subject: s for s in statements.values() if s.predicate == LITERAL_FORM and s.language in tags}
    parts = defaultdict(list)  # of each SKOS-XL label
    for place, statement in statements.items():
        subject, predicate, value = statement[:3]
        if predicate in links and value in forms:
            parts[value].append(place)
        elif predicate in links or forms.get(subject) is statement or (predicate, value) == _XL_TYPE:
            parts[subject].append(place)

    entries = []
    for place, statement in statements.items():
        kind = kinds[statement.predicate]
        if kind is None or is_blank(statement.subject):
            continue
        node = statement.value if kind.xl else ""
        form = forms.get(node) if kind.xl else statement
        if form and form.language and form.language in tags:
            places = [place, *sorted(parts[node], key=lambda part: _part_order(statements[part]))]
            used.update(places)
            own = [statements[part] for part in places]
            entries.append(
                Entry(form.language, statement.subject, kind.rank, statement.predicate, form.value, node, own)
            )
    return entries, [place for place in range(len(quads)) if place not in used]


def _part_order(statement: Statement) -> tuple[bool, bool, str]:
    return statement.predicate != TYPE, statement.predicate != LITERAL_FORM, statement.predicate


def _statement(quad: Any, languages: Mapping[str, str]) -> Statement | None:
    target = quad.object
    if text := text_of(target):
        value, language = text[0], languages.get(text[1], text[1])
    elif hasattr(target, "value") and not hasattr(target, "datatype"):
        value, language = target.value, None
    else:
        return None
    return Statement(quad.subject.value, quad.predicate.value, value, language, graph_of(quad))


def _fold_provenance(statements: dict[int, Statement]) -> set[int]:
    """Attach each ``owl:Axiom`` of provenance to its statement; return the places that this accounts for.

    That of a label which has been reworded or deleted since is dropped.
    """
    axioms = defaultdict(list)
    for place, statement in statements.items():
        if is_blank(statement.subject):
            axioms[statement.subject].append(place)
    annotated = {statement[:4]: place for place, statement in statements.items()} if axioms else {}
    used: set[int] = set()
    for places in axioms.values():
        about = {statements[place].predicate: statements[place] for place in places}
        notes = tuple(sorted((iri, part.value) for iri, part in about.items() if iri.startswith(BABELON)))
        if notes and about.keys() - dict(notes).keys() == {TYPE, *AXIOM_PARTS} and about[TYPE].value == AXIOM:
            subject, predicate, target = (about[iri] for iri in AXIOM_PARTS)
            used.update(places)
            key = (subject.value, predicate.value, target.value, target.language)
            if key in annotated:
                statements[annotated[key]] = statements[annotated[key]]._replace(provenance=notes)
    return used
