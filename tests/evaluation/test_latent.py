import numpy as np
import pytest

from ontoloc.evaluation import disentanglement


class Table:
    """A module whose vectors are given, so that the scores can be worked out by hand."""

    def __init__(self, vectors, german):
        self.vectors, self.german = vectors, german

    def embed(self, texts, language):
        return np.array([self.vectors[text] for text in texts])

    def target_probability(self, texts):
        return np.array([0.9 if text in self.german else 0.1 for text in texts])


def test_the_scores_of_a_module_by_hand(dataset_of):
    vectors = {"lake": (1, 0), "See": (0.8, 0.6), "sea": (0.6, 0.8), "Meer": (0, 1), "Smog": (-1, 0)}
    test = dataset_of([("lake", "See"), ("sea", "Meer"), ("Smog", "Smog")])
    scores = disentanglement(Table(vectors, german={"See", "Smog"}), test)
    assert scores.alignment == pytest.approx(100 * (0.8 + 0.8 + 1) / 3)
    assert scores.unrelated == pytest.approx(100 * (0 - 1 + 0.96 - 0.6 - 0.8 + 0) / 6)
    assert (scores.retrieval, scores.pool) == (pytest.approx(200 / 3), 3)  # "sea" is nearer to "See"
    assert scores.language == 75  # "Meer" is missed, and "Smog" is in both languages
