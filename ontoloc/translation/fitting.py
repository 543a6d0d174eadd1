"""Fitting the ranker to labels whose translation is known, by Newton's method."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoloc.translation.evidence.table import COLUMNS, Table
from ontoloc.translation.ranker import (
    CERTAINTIES,
    Array,
    Ranker,
    confidence_inputs,
    shares,
    sigmoid,
    vector,
    weighted,
)
from ontoloc.translation.words import same_key

_STEPS = 30
_RIGID = 1e9


@dataclass(frozen=True)
class Lesson:
    """A table, and which of its rows are right. Drafts whose weight is zero only serve as context."""

    table: Table
    right: NDArray[np.bool_]  # [candidates]
    weights: Array  # [drafts]

    @classmethod
    def of(cls, table: Table, answers: Mapping[tuple[str, str], str]) -> "Lesson":
        """``answers`` maps a concept and its source text to the right translation."""
        wanted = [answers.get((draft.request.concept, draft.request.text)) for draft in table.drafts]
        right = [
            answer is not None and same_key(draft.shape.restore(candidate.text)) == same_key(answer)
            for draft, answer in zip(table.drafts, wanted, strict=True)
            for candidate in draft.candidates.values()
        ]
        return cls(table, np.array(right, bool), np.array([a is not None for a in wanted], float))

    def firsts(self, merits: Array) -> NDArray[np.int64]:
        """The row of each draft's best candidate."""
        starts = self.table.starts
        owners = np.repeat(np.arange(len(starts)), np.diff([*starts, len(merits)]))
        return np.asarray(np.lexsort((-merits, owners))[starts])

    def hits(self, ranker: Ranker) -> float:
        """How many drafts the ranker gets right, by weight."""
        return float(self.right[self.firsts(ranker.merits(self.table.values))] @ self.weights)


def fit_ranker(
    lessons: Sequence[Lesson],
    prior: Ranker,
    stiffness: float,
    left_out: Collection[str] = (),
    held: Collection[str] = (),
) -> Ranker:
    """The likeliest weights, pulled towards ``prior`` by ``stiffness``.

    Columns in ``left_out`` get no weight, and those in ``held`` keep the prior's.
    """
    stiffnesses = {name: _RIGID if name in held else stiffness for name in COLUMNS if name not in left_out}
    weights = _fit_weights(lessons, prior, stiffnesses)
    ranker = Ranker(weights, {})
    inputs, right = [], []
    for lesson in lessons:
        merits = ranker.merits(lesson.table.values)
        firsts = lesson.firsts(merits)
        inputs.append(confidence_inputs(lesson.table, merits)[firsts])
        right.append(lesson.right[firsts])
    values = np.concatenate(inputs)
    wanted, importance = np.concatenate(right), np.concatenate([lesson.weights for lesson in lessons])

    def derivatives(point: Array) -> tuple[Array, Array]:
        chance = sigmoid(weighted(values, point))
        curvature = importance * chance * (1 - chance)
        return values.T @ (importance * (chance - wanted)), (values.T * curvature) @ values

    return Ranker(weights, _newton(derivatives, prior.confidence, CERTAINTIES, np.ones(len(CERTAINTIES))))


def _fit_weights(lessons: Sequence[Lesson], prior: Ranker, stiffnesses: dict[str, float]) -> dict[str, float]:
    """Maximises the right candidate's share of the softmax, in the drafts that have a right one."""
    names = list(stiffnesses)
    sizes = np.array([len(draft.candidates) for lesson in lessons for draft in lesson.table.drafts])
    right = np.concatenate([lesson.right for lesson in lessons])
    importance = np.concatenate([lesson.weights for lesson in lessons])
    useful = np.add.reduceat(right, np.cumsum(sizes) - sizes).astype(bool) & (importance > 0)
    if not useful.any():
        return {name: weight for name, weight in prior.weights.items() if name in names}
    rows = np.repeat(useful, sizes)
    values = np.concatenate([lesson.table.values for lesson in lessons])[rows].astype(float)
    values, right = values[:, [COLUMNS.index(name) for name in names]], right[rows]
    sizes, importance = sizes[useful], importance[useful]
    starts, by_row = (np.cumsum(sizes) - sizes).tolist(), np.repeat(importance, sizes)

    def derivatives(point: Array) -> tuple[Array, Array]:
        share = shares(weighted(values, point), starts)
        means = np.add.reduceat(values * share[:, None], starts)
        hessian = (values.T * (by_row * share)) @ values - (means.T * importance) @ means
        return values.T @ (by_row * (share - right)), hessian

    return _newton(derivatives, prior.weights, names, vector(stiffnesses, names))


def _newton(
    derivatives: Callable[[Array], tuple[Array, Array]],
    prior: Mapping[str, float],
    names: Sequence[str],
    pulls: Array,
) -> dict[str, float]:
    point = centre = vector(prior, names)
    for _ in range(_STEPS):
        gradient, hessian = derivatives(point)
        step = np.linalg.solve(hessian + np.diag(pulls), gradient + pulls * (point - centre))
        largest = np.abs(step).max()
        point = point - step / max(1, largest / 0.5)  # far from the optimum, a full step overshoots
        if largest < 1e-4:
            break
    return {
        name: round(float(weight), 4) for name, weight in zip(names, point, strict=True) if abs(weight) > 1e-4
    }
