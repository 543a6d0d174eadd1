"""Reading back an output that ontoloc wrote, and that people may have edited since."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Quad

from ontoloc.concepts import Label, Role
from ontoloc.ontology.additions import mint
from ontoloc.ontology.block import Block, digest, find_block
from ontoloc.ontology.document import Document
from ontoloc.ontology.recognition import recognise_labels
from ontoloc.ontology.source import Source, load
from ontoloc.ontology.statements import IMPLIED, Entry, key_set, keys


class Written(NamedTuple):
    """A label that an output has beyond its input, however many forms it is written in."""

    subject: str
    property: str  # as ``Document.sources`` has it, where the concept has such a source
    text: str
    language: str
    source: str | None  # the source text, where it can be told


@dataclass(frozen=True)
class Earlier:
    labels: Sequence[Written]  # in the languages that were asked for
    edited: bool  # whether writing the output again would lose anything but edits to these labels
    others: Sequence[Entry] = ()  # the block's labels in other languages
    stamp: str = ""


def read_output(
    document: Document, path: Path, languages: Sequence[str], *, labels_only: bool = False
) -> Earlier:
    """What the output at ``path`` holds beyond its input.

    The marker tells a new release of the input from an edit to the output. Once an editor has dropped
    it, any difference in the other statements counts as an edit.
    """
    output = load(path, document.options.contexts)
    if not labels_only and output.text == document.source.text:
        return Earlier((), False)
    block = find_block(output.text, output.syntax.comment)
    if block and digest(output.text[: block.start], output.text[block.end :]) == block.digest:
        return read_block(document, output, block, languages)
    before: set[int] = set()
    if not labels_only:
        with document.source.parsing() as parsed:
            before = key_set(parsed)
    new, after = _beyond(output, before)
    found, rest = recognise_labels(document, new, _languages(languages, block))
    # A marker that no longer fits was kept by a text editor, whose edit may be no more than a comment.
    return _earlier(document, found, languages, bool(block or rest) or not before <= after, block)


def read_block(document: Document, output: Source, block: Block, languages: Sequence[str]) -> Earlier:
    """What the block alone holds."""
    if alone := output.syntax.alone(output.text, block.start, block.end):
        with replace(output, text=alone).parsing() as parsed:
            quads, lost = list(parsed), False
    else:
        with replace(output, text=block.cut_from(output.text)).parsing() as parsed:
            before = key_set(parsed)
        quads, after = _beyond(output, before)
        lost = not before <= after
    found, rest = recognise_labels(document, quads, _languages(languages, block))
    more = bool(key_set(quads[place] for place in rest))
    edited = lost or more or block.has_comments(output.text, output.syntax.comment)
    return _earlier(document, found, languages, edited, block)


def _beyond(source: Source, before: set[int]) -> tuple[list[Quad], set[int]]:
    """The statements that are new, and the keys of all statements."""
    with source.parsing() as parsed:
        found = keys(parsed)
        return list(compress(parsed, (key != IMPLIED and key not in before for key in found))), set(found)


def _languages(asked: Sequence[str], block: Block | None) -> dict[str, str]:
    """Parsers put tags in lower case; this gives their spelling back."""
    return {tag.lower(): tag for tag in (*(block.languages if block else ()), *asked)}


def _earlier(
    document: Document, found: Sequence[Entry], languages: Sequence[str], edited: bool, block: Block | None
) -> Earlier:
    groups = defaultdict(list)
    others: list[Entry] = []
    for label in found:
        if label.language in languages:
            groups[label.subject, label.language].append(label)
        else:
            others.append(label)
    labels = [written for key in sorted(groups) for written in _tie(document, groups[key])]
    return Earlier(labels, edited, others, block.stamp if block else "")


def _tie(document: Document, labels: list[Entry]) -> Iterator[Written]:
    """Tie one concept's labels in one language to the sources that they translate."""
    subject, language = labels[0].subject, labels[0].language
    concept = document.vocabulary.concepts.get(subject)
    sources = document.forms(concept) if concept else []
    minted = {mint(subject, form, language): forms[0] for forms in sources for form in forms if form.node}
    tied: dict[tuple[str, str], Label | None] = {}
    taken: dict[str, list[list[Label]]] = defaultdict(list)  # by wording: the sources it stands for so far
    # SKOS-XL labels first, since their IRIs say exactly what they translate.
    for label in sorted(labels, key=lambda label: (label.node not in minted, label.rank, label.text)):
        fitting = [forms for forms in sources if any(form.property == label.property for form in forms)]
        if label.node in minted:
            fitting = [forms for forms in fitting if forms[0] == minted[label.node]]
        if any(forms in taken[label.text] for forms in fitting):
            continue
        taken[label.text] += fitting
        rivals = {other.text for other in labels if other.property == label.property}
        sure = label.node in minted or (len(fitting) == 1 and len(rivals) == 1)
        sure = sure or (len(fitting) == 1 and fitting[0][0].role is Role.PREFERRED and label.rank == 0)
        properties = {forms[0].property for forms in fitting}
        iri = properties.pop() if len(properties) == 1 else label.property
        tied[iri, label.text] = fitting[0][0] if sure else None
    for (iri, text), source in sorted(tied.items(), key=lambda item: item[0]):
        yield Written(subject, iri, text, language, source.text if source else None)
