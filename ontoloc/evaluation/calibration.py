"""Whether the confidence can be trusted: of the labels given 0.8, eight in ten should be right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontoloc.evaluation.metrics import Array

BINS = 10


class Calibration(NamedTuple):
    error: float  # expected calibration error, 0 to 1, over bins of equal width
    confident_quarter: float  # exact match, 0 to 100, among the quarter with the highest confidence


def calibration(confidences: Sequence[float], right: Array) -> Calibration:
    """``right`` is 1 or 0 for each confidence."""
    claimed = np.array(confidences)
    bins = np.minimum((claimed * BINS).astype(int), BINS - 1)
    error = np.abs(np.bincount(bins, weights=claimed - right)).sum() / len(claimed)
    surest = np.argsort(-claimed, kind="stable")[: math.ceil(len(claimed) / 4)]
    return Calibration(float(error), 100 * float(right[surest].mean()))
