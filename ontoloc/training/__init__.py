"""Adapting a translation model to a vocabulary, in the four stages of Tian et al. (2023).

Importing this package does not import torch; training does.
"""

from ontoloc.training.card import seen, warn_of_seen
from ontoloc.training.configuration import configure
from ontoloc.training.result import TrainResult
from ontoloc.training.run import cross_validate, train, train_on
from ontoloc.training.settings import PRESETS, GenericSettings, JointSettings, TrainSettings

__all__ = [
    "PRESETS",
    "GenericSettings",
    "JointSettings",
    "TrainResult",
    "TrainSettings",
    "configure",
    "cross_validate",
    "seen",
    "train",
    "train_on",
    "warn_of_seen",
]
