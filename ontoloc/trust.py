"""Telling people's labels from the machine's. What nobody has read is no memory, reference or lesson."""

from collections.abc import Iterable, Set
from dataclasses import replace

from ontoloc.concepts import Concept
from ontoloc.languages import primary
from ontoloc.ledger import Row
from ontoloc.ontology import Document
from ontoloc.ontology.block import find_block
from ontoloc.ontology.earlier import read_block
from ontoloc.ontology.source import Source

Wording = tuple[str, str, str]  # a concept, a language without its region, and a text


def wording(subject: str, language: str, text: str) -> Wording:
    return subject, primary(language), text.strip()


def inserted(document: Document, files: Iterable[Source]) -> set[Wording]:
    """The labels in ontoloc's blocks, which may be older than a ledger or have come without one."""
    found: set[Wording] = set()
    for file in files:
        if block := find_block(file.text, file.syntax.comment):
            labels = read_block(document, file, block, block.languages).labels
            found.update(wording(label.subject, label.language, label.text) for label in labels)
    return found


def unread(rows: Iterable[Row], in_blocks: Set[Wording]) -> set[Wording]:
    """Whatever a block holds or a row has ever had, unless a person has read and approved it."""
    doubted, approved = set(in_blocks), set()
    for row in rows:
        subject, _, _, language = row.key
        texts = filter(None, (row.text, row.previous, row.proposal, *row.rejected))
        doubted.update(wording(subject, language, text) for text in texts)
        if row.trusted:
            approved.add(wording(subject, language, row.text))
    return doubted - approved


def without(concept: Concept, doubted: Set[Wording]) -> Concept:
    if not doubted:
        return concept
    kept = (
        label for label in concept.labels if wording(concept.iri, label.language, label.text) not in doubted
    )
    return replace(concept, labels=tuple(kept))
