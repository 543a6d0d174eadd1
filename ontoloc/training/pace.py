"""How hard stage 3 trains when the settings leave it open.

Long labels are built from wordings that recur, and go on gaining from more and larger steps. Short ones are
each a case of their own: the same steps wear away what the base knows.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ontoloc.training.batches import Sample, batch_count
from ontoloc.training.settings import JointSettings

_SHORT, _LONG = 6, 15  # pieces in the average target
_STEP_PIECES = 270
_EPOCH_STEPS, _LARGEST = 250, 64  # beyond so many steps an epoch, batches grow, to so many pairs
_EPOCHS = 2.4  # for short labels
_FEWEST_STEPS, _MOST_STEPS = 100, 4000
_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 20


class Pace(NamedTuple):
    epochs: int
    batch_size: int
    stride: float  # times the relative rate


def pace_for(samples: Sequence[Sample], settings: JointSettings) -> Pace:
    length = min(max(fmean(len(sample.target) for sample in samples), _SHORT), _LONG)
    stride = length / _SHORT
    size = settings.batch_size or round(
        max(_STEP_PIECES / length, min(len(samples) / _EPOCH_STEPS, _LARGEST))
    )
    per_epoch = batch_count(len(samples), size)
    steps = min(max(_EPOCHS * stride * per_epoch, _FEWEST_STEPS), _MOST_STEPS)
    epochs = min(max(round(steps / per_epoch), _FEWEST_EPOCHS), _MOST_EPOCHS)
    return Pace(settings.epochs or epochs, size, stride)
