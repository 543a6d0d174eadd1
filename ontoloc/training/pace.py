"""How hard stage 3 trains when the settings leave it open.

Long labels are built from wordings that recur, and go on gaining from more and larger steps. Short ones are
each a case of their own: the same steps wear away what the base knows, and they are learnt by heart unless
there is dropout.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ontoloc.training.batches import Sample, batch_count
from ontoloc.training.optimizing import RELATIVE_RATE
from ontoloc.training.settings import JointSettings

_SHORT, _LONG = 6, 15  # pieces in the average target
_STEP_PIECES = 270
_EPOCH_STEPS, _LARGEST = 250, 64  # beyond so many steps an epoch, batches grow, to so many pairs
_FEWEST_STEPS, _MOST_STEPS = 100, 4000
_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 20


def paced(settings: JointSettings, samples: Sequence[Sample]) -> tuple[JointSettings, int, int]:
    """The settings with a rate and a dropout, the epochs, and the size of a batch."""
    length = min(max(fmean(len(sample.target) for sample in samples), _SHORT), _LONG)

    def between(short: float, long: float) -> float:
        return short + (long - short) * (length - _SHORT) / (_LONG - _SHORT)

    size = settings.batch_size or round(
        max(_STEP_PIECES / length, min(len(samples) / _EPOCH_STEPS, _LARGEST))
    )
    per_epoch = batch_count(len(samples), size)
    steps = min(max(between(4, 6) * per_epoch, _FEWEST_STEPS), _MOST_STEPS)
    epochs = settings.epochs or min(max(round(steps / per_epoch), _FEWEST_EPOCHS), _MOST_EPOCHS)
    rate = settings.relative_rate or between(RELATIVE_RATE, 2 * RELATIVE_RATE)
    dropout = between(0.1, 0) if settings.dropout is None else settings.dropout
    return replace(settings, relative_rate=rate, dropout=dropout), epochs, size
