"""Stage 4's last step: fitting the ranker, and with it β_D, to a freshly exported model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ontoloc.concepts import Pair
from ontoloc.nmt.folder import RANKER, shipped
from ontoloc.progress import SILENT, Observer
from ontoloc.proposals import Context, Request
from ontoloc.translation.evidence.table import COLUMNS, GROUPS
from ontoloc.translation.fitting import Lesson, fit_ranker
from ontoloc.translation.ranker import Ranker, Rankers
from ontoloc.translation.resources import Resources
from ontoloc.translation.run import Run
from ontoloc.translation.settings import EngineSettings

_STIFFNESS = 8.0
_FOLDS = 4
_LEAST_SCORE_WEIGHT = 0.1


@dataclass(frozen=True)
class Tuning:
    beta: float  # β_D for the model and fusion alone (Eq. 10); the ranker weighs fusion among the rest
    fused: bool  # whether fusion did no harm in the ranker, and so has a weight there
    exact: float  # the ranker's share of validation labels right, cross-validated


def tune(
    source: str,
    target: str,
    settings: EngineSettings,
    validation: Sequence[Pair],
    context: Context,
    observer: Observer = SILENT,
) -> Tuning:
    """Write the ranker into the model folder that ``settings`` names.

    ``context.trusted`` holds the training pairs. Neither it nor the folder's memory may hold ``validation``.
    """
    resources = Resources(source, target, settings, observer)
    priors = Rankers.load(shipped(RANKER))
    lesson = lesson_of(resources, validation, context)
    ranker, hits = _refit(lesson, priors.with_lexicon if settings.lexicons else priors.bare)
    if settings.lexicons:
        resources.lexicon = None
        rankers = Rankers(_refit(lesson_of(resources, validation, context), priors.bare)[0], ranker)
    else:
        rankers = Rankers(ranker, _with_lexicon_weights(ranker, priors.with_lexicon))
    rankers.save(Path(str(settings.model)) / RANKER)
    return Tuning(best_beta(lesson), "fusion" in ranker.weights, hits / max(len(validation), 1))


def lesson_of(resources: Resources, pairs: Sequence[Pair], context: Context) -> Lesson:
    run = Run(resources, context)
    with resources.observer.task("Translating the validation labels", len(pairs)) as advance:
        table = run.table([run.draft(Request(pair.concept, pair.source)) for pair in pairs], advance)
    return Lesson.of(table, {(pair.concept, pair.source): pair.target for pair in pairs})


def fusion_only(beta: float) -> Ranker:
    """Eq. 10 over the n-best list, without any other evidence."""
    return Ranker({"score": 1, "fusion": beta, "written": 100}, {})


def best_beta(lesson: Lesson) -> float:
    """The likeliest β_D, or zero if that does harm. The one with the most hits would follow the noise."""
    if not lesson.table.drafts:
        return 0
    others = set(COLUMNS) - {"score", "fusion", "written"}
    weights = fit_ranker([lesson], Ranker({"score": 1}, {}), 1, others).weights
    beta = round(max(weights.get("fusion", 0), 0) / max(weights.get("score", 0), _LEAST_SCORE_WEIGHT), 2)
    return beta if lesson.hits(fusion_only(beta)) >= lesson.hits(fusion_only(0)) else 0


def _refit(lesson: Lesson, prior: Ranker) -> tuple[Ranker, float]:
    """With fusion or without, whichever cross-validates better."""
    if not lesson.table.drafts:
        return prior, 0
    folds = np.arange(len(lesson.weights)) % _FOLDS
    results = []
    for left_out in ((), GROUPS["fusion"]):
        hits = 0.0
        for fold in range(_FOLDS):
            taught = replace(lesson, weights=lesson.weights * (folds != fold))
            tested = replace(lesson, weights=lesson.weights * (folds == fold))
            hits += tested.hits(fit_ranker([taught], prior, _STIFFNESS, left_out))
        ranker = fit_ranker([lesson], prior, _STIFFNESS, left_out)
        if ranker.weights.get("fusion", 0) >= 0:
            results.append((ranker, hits))
    return max(results, key=lambda result: result[1])


def _with_lexicon_weights(ranker: Ranker, default: Ranker) -> Ranker:
    """For a lexicon that was not there during training."""
    names = (*GROUPS["lexicon"], *GROUPS["hierarchy"], "unscored", "written")
    return replace(ranker, weights={**ranker.weights, **{n: default.weights.get(n, 0) for n in names}})
