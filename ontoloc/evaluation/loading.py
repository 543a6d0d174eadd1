"""The one loader of bilingual labels, for evaluating and for training."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from ontoloc.concepts import Concept, Label, Pair, Role, Vocabulary
from ontoloc.errors import InputError
from ontoloc.evaluation.datasets import Dataset
from ontoloc.progress import SILENT, Observer
from ontoloc.terminology import Entry, Kind, read_terms

_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"


def read_dataset(paths: Sequence[Path], source: str, target: str, observer: Observer = SILENT) -> Dataset:
    concepts: dict[str, Concept] = {}
    pairs = []
    for path in paths:
        pairs += _described(read_terms(path, source, target), concepts, source)
    if not pairs:
        raise InputError(", ".join(map(str, paths)), f"no label has a translation from {source} to {target}")
    return Dataset(Vocabulary(concepts), tuple(dict.fromkeys(pairs)), source, target)


def _described(entries: Iterable[Entry], concepts: dict[str, Concept], source: str) -> list[Pair]:
    """The pairs of a term file. What it says about their concepts is added to ``concepts``."""
    pairs = []
    for entry in entries:
        if entry.kind is not Kind.TERM:
            continue
        iri = entry.concept or f"urn:ontoloc:term:{quote(entry.source)}"
        concept = concepts.get(iri) or Concept(iri)
        role = Role.SYNONYM if concept.name(source) else Role.PREFERRED
        known = {label.text for label in concept.labels}
        texts = (entry.source, role), (entry.gloss, Role.NOTE)
        labels = [Label(_LABEL, text, source, role) for text, role in texts if text and text not in known]
        parents = [entry.parent] if entry.parent and entry.parent not in concept.parents else []
        concepts[iri] = replace(
            concept, labels=(*concept.labels, *labels), parents=(*concept.parents, *parents)
        )
        pairs.append(Pair(entry.source, entry.target, iri))
    return pairs
