"""Paired bootstrap resampling (Koehn, 2004): how much of a difference is the luck of the test set."""

from typing import NamedTuple

import numpy as np

from ontoloc.evaluation.metrics import Array, Scores, Tally

RESAMPLES = 1000
SEED = 0
_AT_ONCE = 50  # resamples in memory


class Interval(NamedTuple):
    """A figure, with the middle 95% of its resampled values."""

    value: float
    low: float
    high: float


def gains(system: Tally, baseline: Tally) -> dict[str, Interval]:
    """Each score of ``system`` less that of ``baseline``. Both are scored on the same resamples."""
    observed = np.subtract(system.scores(), baseline.scores())
    low, high = np.percentile(_resample(system) - _resample(baseline), [2.5, 97.5], axis=0)
    return dict(
        zip(Scores._fields, map(Interval, observed.tolist(), low.tolist(), high.tolist()), strict=True)
    )


def _resample(tally: Tally) -> Array:
    """(resamples, scores). The draws depend only on the number of labels, which is what pairs two systems."""
    generator = np.random.default_rng(SEED)
    chances = np.full(len(tally), 1 / len(tally))
    draws = (generator.multinomial(len(tally), chances, _AT_ONCE) for _ in range(RESAMPLES // _AT_ONCE))
    return np.concatenate([tally.weighted(weights.astype(float)) for weights in draws])
