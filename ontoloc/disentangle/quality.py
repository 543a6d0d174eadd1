"""How well a module does its two jobs on labels that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontoloc.concepts import Pair
from ontoloc.disentangle.scorer import Scorer

_CHOICES = 500


@dataclass(frozen=True)
class ModuleScores:
    """Each from 0 to 100."""

    retrieval: float  # a label's translation is the nearest of up to 500
    language: float  # z_lang tells the language
    alignment: float  # the mean cosine of z_sem between a label and its translation


def measure(scorer: Scorer, pairs: Sequence[Pair]) -> ModuleScores:
    pairs = pairs[:: max(1, len(pairs) // _CHOICES)][:_CHOICES]
    sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
    cosines = scorer.embed(sources, scorer.source) @ scorer.embed(targets, scorer.target).T
    right = set(zip(sources, targets, strict=True))  # a text may have several translations
    found = sum((text, targets[best]) in right for text, best in zip(sources, cosines.argmax(1), strict=True))
    told = (scorer.target_probability(sources) < 0.5).sum() + (scorer.target_probability(targets) > 0.5).sum()
    return ModuleScores(
        100 * found / len(pairs), 50 * int(told) / len(pairs), 100 * float(cosines.diagonal().mean())
    )
