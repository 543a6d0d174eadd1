"""The figures of an evaluation, pooled over its trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from ontoloc.evaluation.bootstrap import RESAMPLES, SEED, Interval, gains
from ontoloc.evaluation.calibration import Calibration, calibration
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.folds import fold
from ontoloc.evaluation.latent import Disentanglement
from ontoloc.evaluation.metrics import Scores, Tally
from ontoloc.evaluation.trials import Trial

# Words in the source label, from and to.
_LENGTHS = {"1": (0, 1), "2": (2, 2), "3": (3, 3), "4-6": (4, 6), "7-10": (7, 10), "11+": (11, float("inf"))}


class Part(NamedTuple):
    """The scores of some of the labels."""

    labels: int
    scores: Scores
    baseline: Scores


@dataclass(frozen=True)
class Evaluation:
    overall: Part
    gains: Mapping[str, Interval]  # over the baseline, by the name of the score
    by_length: Mapping[str, Part]
    by_fold: Mapping[str, Part]
    untranslated: int
    calibration: Calibration
    module: Disentanglement | None  # the mean over the trials
    signature: str


def summarise(trials: Sequence[Trial], signature: str) -> Evaluation:
    """The trials are on parts of one dataset, such as its folds."""
    test = replace(trials[0].test, pairs=tuple(pair for trial in trials for pair in trial.test.pairs))
    proposals = [proposal for trial in trials for proposal in trial.proposals]
    system = Tally.of(test, proposals)
    baseline = Tally.of(test, [proposal for trial in trials for proposal in trial.baseline])

    def part(chosen: Sequence[bool]) -> Part:
        return Part(sum(chosen), system.scores(chosen), baseline.scores(chosen))

    folds = [fold(test.name(pair)) for pair in test.pairs]
    modules = [trial.module for trial in trials if trial.module]
    methods = {**system.signatures, "bootstrap": f"resamples:{RESAMPLES}|seed:{SEED}"}
    return Evaluation(
        overall=part([True] * len(test)),
        gains=gains(system, baseline),
        by_length={name: part(chosen) for name, chosen in _lengths(test).items() if any(chosen)},
        by_fold={str(number): part([one == number for one in folds]) for number in sorted(set(folds))},
        untranslated=sum(not proposal.text for proposal in proposals),
        calibration=calibration([proposal.confidence for proposal in proposals], system.right),
        module=_mean(modules) if modules else None,
        signature=" ".join([signature, *(f"{name}[{value}]" for name, value in methods.items())]),
    )


def as_json(value: Any) -> Any:
    """An evaluation, or any part of it, in JSON's types."""
    if isinstance(value, Evaluation):
        return as_json(vars(value))
    if hasattr(value, "_asdict"):
        return as_json(value._asdict())
    if isinstance(value, Mapping):
        return {name: as_json(item) for name, item in value.items()}
    return round(value, 3) if isinstance(value, float) else value


def _lengths(test: Dataset) -> dict[str, list[bool]]:
    words = [len(pair.source.split()) for pair in test.pairs]
    return {name: [low <= count <= high for count in words] for name, (low, high) in _LENGTHS.items()}


def _mean(modules: Sequence[Disentanglement]) -> Disentanglement:
    means: list[Any] = [fmean(values) for values in zip(*modules, strict=True)]
    return Disentanglement(*means)._replace(pool=min(module.pool for module in modules))
