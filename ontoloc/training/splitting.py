"""Holding out the validation labels."""

from dataclasses import replace
from pathlib import Path

from ontoloc.errors import OntolocError
from ontoloc.evaluation import Dataset
from ontoloc.training.card import unseen
from ontoloc.training.settings import TrainSettings

FEWEST = 20  # pairs, of which half would be held out


def validation_size(pairs: int, settings: TrainSettings) -> int:
    wanted = max(FEWEST // 2, round(pairs * settings.validation_share))
    return min(wanted, settings.validation_limit, pairs // 2)


def split(dataset: Dataset, settings: TrainSettings) -> tuple[Dataset, Dataset]:
    """Training and validation pairs. A base that has learnt a label would look too good on it."""
    if len(dataset) < FEWEST:
        raise OntolocError(
            f"training needs at least {FEWEST} labels that a person has translated or approved, and found "
            f"{len(dataset)}; give so few to translate as a --glossary"
        )
    size = validation_size(len(dataset), settings)
    new = unseen(Path(settings.base), map(dataset.name, dataset.pairs)) if settings.base else set()
    fresh = replace(dataset, pairs=tuple(pair for pair in dataset.pairs if dataset.name(pair) in new))
    pool = fresh if len(fresh) >= FEWEST else dataset
    validation = pool.sample(min(size, len(pool) // 2), settings.seed)
    held = set(validation.pairs)
    training = replace(dataset, pairs=tuple(pair for pair in dataset.pairs if pair not in held))
    if not training:
        raise OntolocError("all the labels belong to one concept, so none can be held out for validation")
    return training, validation
