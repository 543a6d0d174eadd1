"""Measuring translations against the ones that people wrote."""

from ontoloc.evaluation.answers import answer
from ontoloc.evaluation.bootstrap import Interval, gains
from ontoloc.evaluation.calibration import Calibration, calibration
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.folds import FOLDS, fold
from ontoloc.evaluation.loading import read_dataset
from ontoloc.evaluation.metrics import Scores, Tally, is_exact, score

__all__ = [
    "FOLDS",
    "Calibration",
    "Dataset",
    "Interval",
    "Scores",
    "Tally",
    "answer",
    "calibration",
    "fold",
    "gains",
    "is_exact",
    "read_dataset",
    "score",
]
