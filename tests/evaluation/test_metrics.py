import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF

from ontoloc.evaluation import Tally, calibration, gains, meteor
from ontoloc.proposals import Proposal

WORDS = ["Wasser", "wasser", "der", "Fluss", "Flüsse", "und", "Öl", "(PM10)", "sonstige,", "Maße"]
labels = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)


@pytest.fixture(scope="session")
def tally(dataset_of):
    def make(texts, references):
        proposals = [text if isinstance(text, Proposal) else Proposal(text) for text in texts]
        return Tally.of(dataset_of([("source", reference) for reference in references]), proposals)

    return make


def test_exact_match_ignores_case_but_not_spelling_and_counts_a_missing_label_as_wrong(tally):
    scores = tally(["Wald", "see", "Masse", ""], ["Wald", "See", "Maße", "Moor"]).scores()
    assert (scores.exact, scores.exact_cased) == (50, 25)


def test_top_five_is_the_choice_and_four_alternatives(tally):
    proposal = Proposal("a", alternatives=("b", "c", "d", "E", "f"))
    assert tally([proposal] * 4, ["a", "e", "f", "g"]).scores().top_five == 50


def test_chrf_by_hand(tally):
    # "ab" against "abc": precision 1 and 1, recall 2/3 and 1/2, over the two orders that both have.
    precision, recall = 1, 7 / 12
    scores = tally(["ab"], ["abc"]).scores()
    assert scores.chrf == pytest.approx(100 * 5 * precision * recall / (4 * precision + recall))
    assert scores.chrf3 == pytest.approx(100 * 10 * precision * recall / (9 * precision + recall))


def test_bleu_by_hand(tally):
    expected = 100 * np.exp(1 - 6 / 5) * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25
    assert tally(["a b c d x"], ["A b c d e f"]).scores().bleu == pytest.approx(expected)


@given(st.lists(st.tuples(labels, labels.filter(bool), st.booleans()), min_size=1, max_size=12))
def test_any_subset_scores_as_sacrebleu_scores_it(tally, rows):
    rows = [*rows, ("der Fluss", "der Fluss", True)]
    texts, references, chosen = zip(*rows, strict=True)
    scores = tally(texts, references).scores(chosen)
    kept = [row[0] for row in rows if row[2]], [[row[1] for row in rows if row[2]]]
    assert scores.bleu == pytest.approx(BLEU(lowercase=True).corpus_score(*kept).score)
    assert scores.chrf == pytest.approx(CHRF(lowercase=True).corpus_score(*kept).score)
    assert scores.chrf3 == pytest.approx(CHRF(lowercase=True, beta=3).corpus_score(*kept).score)


@pytest.mark.parametrize(
    ("text", "reference", "language", "counts"),
    [
        ("Wald", "wald", "de", (1, 1, 1, 0)),
        ("saurer Regen", "Regen saurer", "de", (2, 2, 2, 2)),
        ("große Flüsse im Tal", "großer Fluss am Tal", "de-CH", (3, 4, 4, 2)),
        ("große Flüsse", "großer Fluss", "sw", (0, 2, 2, 0)),  # no stemmer
        ("b a", "a b a", "de", (2, 2, 3, 1)),  # the second "a" continues the run
        ("a a", "a", "de", (1, 2, 1, 1)),
        ("", "Wald", "de", (0, 0, 1, 0)),
    ],
)
def test_meteor_matches_words_then_stems(text, reference, language, counts):
    assert meteor.count(text, reference, language) == counts


def test_meteor_by_hand(tally):
    precision, recall = 3 / 4, 3 / 5
    expected = 100 * 10 * precision * recall / (recall + 9 * precision) * (1 - 0.5 * (2 / 3) ** 3)
    assert tally(["a b x c"], ["a b c d e"]).scores().meteor == pytest.approx(expected)
    assert tally(["Wald"], ["Wald"]).scores().meteor == 100
    assert tally([""], ["Wald"]).scores().meteor == 0


def test_every_listed_stemmer_exists():
    assert all(list(meteor.stages(language)) == ["exact", "stem"] for language in meteor._STEMMERS)


def test_calibration_by_hand():
    # Bins: 0.9 to 1 claims 2.85 and has 2 right; 0.2 claims 1 and has 2.
    result = calibration([1.0, 0.95, 0.9, 0.2, 0.2, 0.2, 0.2, 0.2], np.array([1, 0, 1, 1, 1, 0, 0, 0.0]))
    assert result == pytest.approx(((0.85 + 1) / 8, 50))


def test_the_interval_of_a_gain_is_paired(tally):
    references = ["ja"] * 400
    baseline = tally(["ja"] * 200 + ["nein"] * 200, references)
    system = tally(["ja"] * 240 + ["nein"] * 160, references)
    gain = gains(system, baseline)["exact"]
    # 10% of 400 labels differ: 1.96 standard errors are 2.9 points. Unpaired, they would be 6.9.
    assert gain == pytest.approx((10, 7.1, 12.9), abs=0.4)
    assert gains(system, baseline)["exact"] == gain
    assert set(gains(system, system).values()) == {(0, 0, 0)}
