"""The one ranker: a weighted sum of the evidence, and a logistic model of the chance to be right."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ontoloc.errors import ModelError
from ontoloc.translation.evidence.table import COLUMNS, Table

Array = NDArray[np.float64]

# All that the confidence knows. These mean the same in every vocabulary and language; the evidence does not.
CERTAINTIES = ("bias", "log_odds", "likelihood", "best_likelihood", "source_words", "one_source_word")


@dataclass(frozen=True)
class Ranker:
    """Weights go by name, so a stored ranker outlives changes to the evidence. A missing one is zero."""

    weights: Mapping[str, float]
    confidence: Mapping[str, float]

    def merits(self, values: NDArray[np.float32]) -> Array:
        return weighted(values, vector(self.weights, COLUMNS))

    def confidences(self, table: Table, merits: Array) -> Array:
        inputs = confidence_inputs(table, merits)
        return sigmoid(weighted(inputs, vector(self.confidence, CERTAINTIES)))

    def without(self, *columns: str) -> Self:
        return replace(self, weights={name: w for name, w in self.weights.items() if name not in columns})


@dataclass(frozen=True)
class Rankers:
    """A lexicon changes what all other evidence is worth, so there is a ranker for either case."""

    bare: Ranker
    with_lexicon: Ranker

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(**{case: Ranker(**fields) for case, fields in json.loads(path.read_bytes()).items()})
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"{path}: the ranker's weights are damaged ({error})") from error


def vector(weights: Mapping[str, float], names: Sequence[str]) -> Array:
    return np.array([weights.get(name, 0.0) for name in names])


def weighted(values: NDArray[np.floating], weights: Array) -> Array:
    """Not a BLAS product, whose rounding depends on a row's place in the matrix."""
    return np.asarray(np.einsum("ij,j->i", values, weights))


def sigmoid(values: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(values, -30, 30))))


def shares(merits: Array, starts: Sequence[int]) -> Array:
    """The softmax within each draft."""
    sizes = np.diff([*starts, len(merits)])
    raised = np.exp(merits - np.repeat(np.maximum.reduceat(merits, starts), sizes))
    return np.asarray(raised / np.repeat(np.add.reduceat(raised, starts), sizes))


def confidence_inputs(table: Table, merits: Array) -> Array:
    """[candidates, CERTAINTIES]"""
    starts = table.starts
    sizes = np.diff([*starts, len(merits)])
    share = np.clip(shares(merits, starts), 0.01, 0.995)
    scores = [c.score for draft in table.drafts for c in draft.candidates.values()]
    likelihood = -np.log1p(np.array([14 if score is None else max(-score, 0) for score in scores]))
    words = np.repeat([max(len(draft.words), 1) for draft in table.drafts], sizes)
    best = np.repeat(np.maximum.reduceat(likelihood, starts), sizes)
    certainties = [
        np.ones(len(merits)),
        np.log(share / (1 - share)),
        likelihood,
        best,
        np.log(words),
        words == 1,
    ]
    return np.column_stack(certainties)
