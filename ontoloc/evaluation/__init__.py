"""Measuring translations against the ones that people wrote."""

from ontoloc.evaluation.bootstrap import Interval, gains
from ontoloc.evaluation.calibration import Calibration, calibration
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.folds import FOLDS, fold
from ontoloc.evaluation.latent import Disentanglement, disentanglement
from ontoloc.evaluation.loading import read_dataset
from ontoloc.evaluation.metrics import Scores, Tally, is_exact, score
from ontoloc.evaluation.results import Evaluation, Part, as_json, summarise
from ontoloc.evaluation.signature import signature
from ontoloc.evaluation.trials import Trial, answer, run_trial

__all__ = [
    "FOLDS",
    "Calibration",
    "Dataset",
    "Disentanglement",
    "Evaluation",
    "Interval",
    "Part",
    "Scores",
    "Tally",
    "Trial",
    "answer",
    "as_json",
    "calibration",
    "disentanglement",
    "fold",
    "gains",
    "is_exact",
    "read_dataset",
    "run_trial",
    "score",
    "signature",
    "summarise",
]
