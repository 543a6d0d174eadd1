"""How well a disentanglement module keeps meaning and language apart (Tian et al., Tables 4 and 5)."""

from typing import NamedTuple

import numpy as np

from ontoloc.disentangle import Scorer
from ontoloc.evaluation.datasets import Dataset

POOL = 500  # labels among which the right one is to be found


class Disentanglement(NamedTuple):
    """The scores run to 100."""

    alignment: float  # the mean cosine in z_sem between a label and its translation
    unrelated: float  # the same with the other concepts' translations: what alignment has to beat
    retrieval: float  # how often the nearest of ``pool`` target labels is the right one
    pool: int
    language: float  # how often z_lang tells the language, of labels that differ from their translation


def disentanglement(scorer: Scorer, test: Dataset) -> Disentanglement:
    pool = test.sample(POOL).pairs[:POOL]
    sources, targets = [pair.source for pair in pool], [pair.target for pair in pool]
    cosines = scorer.embed(sources, test.source) @ scorer.embed(targets, test.target).T
    right = np.equal.outer(*[np.array([text.lower() for text in targets])] * 2)
    found = right[np.arange(len(pool)), cosines.argmax(axis=1)]

    # "Recycling" is in both languages, and no classifier can be right about both.
    differ = np.array(
        [source.lower() != target.lower() for source, target in zip(sources, targets, strict=True)]
    )
    told = np.stack([scorer.target_probability(sources) < 0.5, scorer.target_probability(targets) >= 0.5])
    return Disentanglement(
        alignment=_percent(cosines.diagonal()),
        unrelated=_percent(cosines[~right]),
        retrieval=_percent(found),
        pool=len(pool),
        language=_percent(told[:, differ]),
    )


def _percent(values: np.ndarray) -> float:
    return 100 * float(values.mean()) if values.size else 0.0
