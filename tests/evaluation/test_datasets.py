from hypothesis import given
from hypothesis import strategies as st

from ontoloc.concepts import Concept, Label, Pair, Role, Vocabulary
from ontoloc.evaluation import FOLDS, Dataset, fold
from ontoloc.proposals import Request

sources = st.lists(st.text("abAB", min_size=1, max_size=3), min_size=1, max_size=30)


def test_a_fold_is_the_sha256_of_the_folded_text_modulo_five():
    digest_of_abc = 0xBA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD
    assert fold("ABC") == digest_of_abc % 5
    assert fold("Straße") == fold("STRASSE")


@given(sources)
def test_each_pair_is_tested_in_exactly_one_fold(dataset_of, texts):
    dataset = dataset_of([(text, "x") for text in texts])
    splits = [dataset.split(number) for number in range(FOLDS)]
    assert sorted(pair for _, test in splits for pair in test.pairs) == sorted(dataset.pairs)
    assert all(sorted(rest.pairs + test.pairs) == sorted(dataset.pairs) for rest, test in splits)


@given(sources, st.integers(0, 40), st.integers(0, 5))
def test_held_out_labels_share_no_text_with_the_rest(dataset_of, texts, count, seed):
    dataset = dataset_of([(text, "x") for text in texts])
    rest, held = dataset.hold_out(count, seed)
    assert len(rest) + len(held) == len(dataset)
    assert len(held) >= min(count, len(dataset))
    assert not {pair.source.lower() for pair in rest.pairs} & {pair.source.lower() for pair in held.pairs}


def test_a_sample_has_the_size_asked_for_and_follows_its_seed(dataset_of):
    dataset = dataset_of([(f"label {number}", "x") for number in range(100)])
    assert len(dataset.sample(10)) == 10
    assert dataset.sample(10, seed=1) == dataset.sample(10, seed=1) != dataset.sample(10, seed=2)


def test_a_synonym_goes_where_its_concept_goes():
    assert fold("River") != fold("Watercourse")
    labels = Label("urn:p", "River", "en", Role.PREFERRED), Label("urn:a", "Watercourse", "en", Role.SYNONYM)
    pairs = Pair("River", "Fluss", "urn:c"), Pair("Watercourse", "Wasserlauf", "urn:c")
    dataset = Dataset(Vocabulary({"urn:c": Concept("urn:c", labels)}), pairs, "en", "de")
    rest, test = dataset.split(fold("River"))
    assert (rest.pairs, test.pairs) == ((), pairs)
    assert test.requests() == [Request("urn:c", "River"), Request("urn:c", "Watercourse", Role.SYNONYM)]
    assert (test.context().trusted, test.context().taken) == ((), {})
    assert (rest.context(test).trusted, rest.context(test).taken) == (pairs, {"urn:c": "Fluss"})
