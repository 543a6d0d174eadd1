"""Scores of translations against references.

Each score is a formula over sums of counts per label. The labels are counted once, and any subset or
resample of them is then scored by one matrix product.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF

from ontoloc.evaluation import meteor
from ontoloc.evaluation.datasets import Dataset
from ontoloc.languages import primary
from ontoloc.proposals import Proposal

SHOWN = 5  # the choice and its first alternatives

Array = NDArray[np.float64]


class Scores(NamedTuple):
    """Each from 0 to 100. Only ``exact_cased`` heeds letter case."""

    exact: float
    exact_cased: float
    top_five: float
    chrf: float
    chrf3: float
    bleu: float
    meteor: float


class _Metric(NamedTuple):
    counts: Array  # (labels, counts)
    formula: Callable[[Sequence[float]], float]


@dataclass(frozen=True)
class Tally:
    """The counts of one system on one test set. A label that was not written counts as wrong."""

    metrics: Mapping[str, _Metric]
    signatures: Mapping[str, str]

    @classmethod
    def of(cls, test: Dataset, proposals: Sequence[Proposal]) -> "Tally":
        """``proposals`` holds the answer to each of the test's pairs."""
        answered = [(proposal, pair.target) for proposal, pair in zip(proposals, test.pairs, strict=True)]
        texts = [proposal.text for proposal in proposals]
        references = [[pair.target for pair in test.pairs]]
        # Words are not spaced in these two. sacreBLEU's Japanese tokenizer needs a dictionary.
        tokenizer = {"zh": "zh", "ja": "char"}.get(primary(test.target), "13a")
        bleu = BLEU(lowercase=True, force=True, tokenize=tokenizer)
        chrf, chrf3 = CHRF(lowercase=True), CHRF(lowercase=True, beta=3)
        # sacreBLEU has no public way to the counts; its own significance tests use these two methods.
        characters = np.array(chrf._extract_corpus_statistics(texts, references), float)
        words = np.array(bleu._extract_corpus_statistics(texts, references), float)
        matches = np.array([meteor.count(got.text, wanted, test.target) for got, wanted in answered], float)
        metrics = {
            "exact": _share([is_exact(got.text, wanted) for got, wanted in answered]),
            "exact_cased": _share([got.text == wanted for got, wanted in answered]),
            "top_five": _share([_is_shown(got, wanted) for got, wanted in answered]),
            "chrf": _Metric(characters, lambda totals: chrf._compute_score_from_stats(totals).score),
            "chrf3": _Metric(characters, lambda totals: chrf3._compute_score_from_stats(totals).score),
            "bleu": _Metric(words, lambda totals: bleu._compute_score_from_stats(totals).score),
            "meteor": _Metric(matches, meteor.from_totals),
        }
        signatures = {
            "bleu": str(bleu.get_signature()),
            "chrf": str(chrf.get_signature()),
            "meteor": "+".join(meteor.stages(test.target)),
        }
        return cls(metrics, signatures)

    def __len__(self) -> int:
        return len(self.right)

    @property
    def right(self) -> Array:
        """1 for each label that is an exact match, and 0 for the others."""
        return self.metrics["exact"].counts[:, 0]

    def scores(self, chosen: Sequence[bool] | None = None) -> Scores:
        """The scores of all labels, or of the chosen ones."""
        weights = np.ones(len(self)) if chosen is None else np.array(chosen, float)
        return Scores(*self.weighted(weights[None])[0].tolist())

    def weighted(self, weights: Array) -> Array:
        """(samples, scores), from (samples, labels): how often each label is in each sample."""
        metrics = [self.metrics[name] for name in Scores._fields]
        return np.array([list(map(formula, (weights @ counts).tolist())) for counts, formula in metrics]).T


def score(test: Dataset, proposals: Sequence[Proposal]) -> Scores:
    return Tally.of(test, proposals).scores()


def is_exact(text: str, reference: str) -> bool:
    # Not casefold, which would take "Masse" for "Maße".
    return text.lower() == reference.lower()


def _is_shown(proposal: Proposal, reference: str) -> bool:
    return any(is_exact(text, reference) for text in (proposal.text, *proposal.alternatives)[:SHOWN])


def _share(hits: Sequence[bool]) -> _Metric:
    return _Metric(np.array([(hit, 1) for hit in hits], float), lambda totals: 100 * totals[0] / totals[1])
