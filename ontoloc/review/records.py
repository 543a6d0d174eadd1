"""Rows and concepts in the compact form that ``page/data.js`` reads."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from ontoloc.concepts import Concept, Role, Vocabulary
from ontoloc.languages import covers
from ontoloc.ledger.rows import Row
from ontoloc.proposals import FLAG_SENTENCES
from ontoloc.review.overview import Mode, Overview
from ontoloc.review.roles import role_of

# Fields that few rows fill. They travel by name, and only when set.
_RARE = (
    "unread",
    "target_only",
    "retired",
    "rejected",
    "previous",
    "previous_source",
    "comment",
    "without_fusion",
    "edited",
    "proposal",
    "reviewer",
)


def to_json(value: object) -> bytes:
    """JSON without a ``<``, so that no label can end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").encode(errors="backslashreplace")


class Records:
    """Texts that many rows share are numbered: a batch of rows carries them once, as ``words``."""

    def __init__(self, vocabulary: Vocabulary, overview: Overview) -> None:
        self._vocabulary = vocabulary
        self._overview = overview
        self._numbers = {iri: number for number, iri in enumerate(vocabulary.concepts)}
        self._is_source = cache(lambda tag: covers(overview.source, tag))
        self._is_target = cache(lambda tag: covers(overview.target, tag))

    def about(self) -> dict[str, object]:
        overview = self._overview
        return {
            "id": self._identity(),
            "title": overview.title,
            "source": overview.source,
            "target": overview.target,
            "model": overview.model,
            "mode": overview.mode,
            "applyCommand": overview.apply_command,
            "flags": FLAG_SENTENCES,
        }

    def concepts(self) -> Iterator[tuple[object, ...]]:
        return map(self._concept, self._vocabulary.concepts.values())

    def rows(self, rows: list[Row]) -> dict[str, object]:
        words: dict[str, int] = {}

        def word(text: str) -> int:
            return words.setdefault(text, len(words))

        records = [
            (
                self._numbers.get(row.key.subject, row.key.subject),
                word(row.key.property),
                row.key.source,
                row.text,
                word(role_of(row, self._vocabulary)),
                word(row.state),
                word(self._overview.change(row)),
                word(row.reason),
                word(row.translator),
                _rounded(row.confidence),
                _rounded(row.model_score),
                _rounded(row.fusion_score),
                row.alternatives,
                [word(flag) for flag in row.flags],
                {name: value for name in _RARE if (value := getattr(row, name))},
            )
            for row in rows
        ]
        return {"words": list(words), "records": records}

    def _concept(self, concept: Concept) -> tuple[object, ...]:
        name, notes, own = "", [], []
        for label in concept.labels:
            if self._is_target(label.language):
                if label.role is not Role.NOTE:
                    own.append((label.role, label.text, int(label.property.endswith("#prefLabel"))))
            elif self._is_source(label.language):
                if label.role is Role.NOTE:
                    notes.append(label.text)
                elif label.role is Role.PREFERRED:
                    name = name or label.text
        parents = [self._numbers[iri] for iri in concept.parents if iri in self._numbers]
        return concept.iri, name, parents, notes, own, int(bool(name) and not concept.skipped)

    def _identity(self) -> str:
        """Under this name a browser keeps decisions: the same after a new run, another for another file."""
        sample = islice(self._vocabulary.concepts, 10_000)
        namespaces = Counter(iri[: max(map(iri.rfind, "#/:"))] for iri in sample)
        overview = self._overview
        namespace = max(sorted(namespaces), key=namespaces.__getitem__, default="")
        traits = [overview.title, overview.source, overview.target, overview.mode is Mode.AUDIT, namespace]
        return hashlib.sha256(to_json(traits)).hexdigest()[:16]


def _rounded(score: float | None) -> float | None:
    # JSON cannot spell NaN or infinity, and one of them would stop the whole page.
    return round(score, 3) if score is not None and abs(score) < 1e9 else None
