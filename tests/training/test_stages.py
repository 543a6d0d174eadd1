"""Whole trainings, of tiny models that have to learn something."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from ontoloc.concepts import Pair
from ontoloc.disentangle import Scorer
from ontoloc.evaluation import read_dataset
from ontoloc.nmt import Model
from ontoloc.nmt.decoder import Decoder, Search
from ontoloc.training import PRESETS, JointSettings, TrainSettings, cross_validate, seen, train
from ontoloc.training.card import file_hash
from ontoloc.training.splitting import split
from tests.training import toy


def decode(folder, texts):
    found = sorted(Decoder(folder, "cpu").decode(texts, Search(2, 1)))
    return [hypotheses[0].text for _, hypotheses in found]


def share_right(folder, pairs=toy.PAIRS):
    written = decode(folder, [pair.source for pair in pairs])
    return sum(text == pair.target for text, pair in zip(written, pairs, strict=True)) / len(pairs)


@pytest.fixture(scope="module")
def trained(table, untrained, tmp_path_factory):
    output = tmp_path_factory.mktemp("trained") / "toy"
    return train([table], "en", "de", output, toy.settings(untrained("t5")))


def test_the_model_translates_labels_that_it_has_not_seen(trained):
    assert (trained.training_pairs, trained.validation_pairs) == (90, 10)
    assert trained.after.exact >= 90
    assert trained.module_final.retrieval >= 90
    assert trained.module_final.language == 100
    assert not trained.kept_base
    assert share_right(trained.folder) >= 0.9


def test_the_folder_is_complete_and_all_that_is_left(trained):
    assert list(trained.folder.parent.iterdir()) == [trained.folder]
    names = {path.name for path in trained.folder.rglob("*")}
    assert {"model.safetensors", "model.bin", "module.safetensors", "module.pt", "ranker.json"} <= names


def test_the_card_says_what_was_learnt_from(trained, untrained):
    card = Model.open(trained.folder).card
    assert (card.name, card.training["base"]) == ("toy", str(untrained("t5").resolve()))
    assert card.training["after"]["exact"] == trained.after.exact
    assert card.training["settings"]["joint"]["epochs"] == 25
    assert len(set(card.training["sha256"].values())) == 2
    assert seen(trained.folder, ["RED house", "old car", "green house"]) == 2


def test_the_module_holds_the_translators_embeddings(trained):
    translator = load_file(trained.folder / "network" / "model.safetensors")["shared.weight"]
    assert load_file(trained.folder / "fusion" / "module.safetensors")["embeddings"].equal(translator.half())


@pytest.mark.parametrize(
    ("family", "inputs", "composition"),
    [
        ("marian", "embeddings", "recursive"),
        ("m2m100", "transformer", "average"),
        ("t5", "transformer", "recursive"),
    ],
)
def test_every_family_and_variant_learns(family, inputs, composition, table, untrained, tmp_path):
    settings = toy.settings(untrained(family), module_rate=3e-3, beta_dis=0.01, epochs=35)
    module = replace(settings.module, inputs=inputs, composition=composition)
    result = train([table], "en", "de", tmp_path / "model", replace(settings, module=module))
    assert share_right(result.folder) >= 0.9
    assert result.module_final.retrieval >= 80
    assert Scorer.load(result.folder / "fusion").target_probability(["rotes Haus"])[0] > 0.5


def test_the_papers_losses_learn(table, untrained, tmp_path):
    paper = PRESETS["paper"]
    settings = replace(
        toy.settings(
            untrained("t5"), beta_dis=paper.joint.beta_dis, beta_adv=paper.joint.beta_adv, averaged=0.2
        ),
        module=replace(paper.module, epochs=40, rate=3e-3),
    )
    result = train([table], "en", "de", tmp_path / "model", settings)
    assert result.after.exact >= 80
    assert result.module_pretrained.retrieval >= 50


def test_stage_1_from_nothing_and_then_on_a_second_corpus(table, tmp_path):
    for side, name in enumerate(("news.en", "news.de")):
        (tmp_path / name).write_text("".join(pair[side] + "\n" for pair in toy.PAIRS), encoding="utf-8")
    blank = replace(toy.SETTINGS, from_scratch=True, corpus=(tmp_path / "news.en",))
    assert train([table], "en", "de", tmp_path / "first", blank, last_stage=1) is None
    first = tmp_path / "first.training" / "stage-1" / "result"
    assert share_right(first) >= 0.9

    renamed = [Pair(pair.source, pair.target.replace("Haus", "Öl")) for pair in toy.PAIRS]
    corpus = toy.write_table(tmp_path / "more.tsv", renamed)
    result = train(
        [corpus],
        "en",
        "de",
        tmp_path / "second",
        replace(toy.settings(first, epochs=1, rate=1e-5), corpus=(corpus,)),
    )
    assert decode(result.folder, ["red house", "red car"]) == ["rotes Öl", "rotes Auto"]
    assert Model.open(result.folder).card.training["settings"]["corpus"] == [file_hash(corpus)]


def test_a_model_that_got_worse_keeps_the_weights_of_its_base(trained, table, tmp_path):
    base = shutil.copytree(trained.folder, tmp_path / "base")
    (base / "memory.json").unlink()
    listener = toy.Listener()
    result = train([table], "en", "de", tmp_path / "model", toy.settings(base, epochs=1, rate=3.0), listener)
    assert result.kept_base
    assert "keeps the base's weights" in listener.warnings[-1]
    old, new = (load_file(folder / "network" / "model.safetensors") for folder in (base, result.folder))
    torch.testing.assert_close(old, new, rtol=0, atol=0)
    assert share_right(result.folder) == share_right(base)


def test_validation_avoids_what_the_base_has_learnt(trained, tmp_path):
    new = [Pair(f"very {pair.source}", f"sehr {pair.target}") for pair in toy.PAIRS[:30]]
    dataset = read_dataset([toy.write_table(tmp_path / "more.tsv", toy.PAIRS + new)], "en", "de")
    training, validation = split(dataset, toy.settings(trained.folder))
    assert [pair.source[:4] for pair in validation.pairs] == ["very"] * 10
    assert len(training) == 120


def test_cross_validation_tests_each_label_once_on_a_model_that_has_not_seen_it(table, untrained):
    tested = []
    settings = toy.settings(untrained("t5"), epochs=1)
    settings = replace(settings, module=replace(settings.module, epochs=1))
    for training, test, model in cross_validate(read_dataset([table], "en", "de"), settings):
        assert seen(model, [pair.source for pair in test.pairs]) == 0
        assert seen(model, [pair.source for pair in training.pairs]) == len(training)
        tested += [pair.source for pair in test.pairs]
    assert sorted(tested) == sorted(pair.source for pair in toy.PAIRS)


def test_t5_small_learns_to_write_capital_umlauts(tmp_path):
    words = {
        "Ecology": "Ökologie",
        "Economy": "Ökonomie",
        "Equivalence": "Äquivalenz",
        "Aesthetics": "Ästhetik",
    }
    topics = {"Europe": "Europa", "China": "China", "Asia": "Asien", "Africa": "Afrika", "Berlin": "Berlin"}
    topics |= {"Japan": "Japan", "India": "Indien", "Italy": "Italien"}
    pairs = [Pair(f"{w} in {t}", f"{words[w]} in {topics[t]}") for w in words for t in topics]
    settings = TrainSettings("google-t5/t5-small", joint=JointSettings(epochs=5, batch_size=11))
    result = train(
        [toy.write_table(tmp_path / "labels.tsv", pairs)], "en", "de", tmp_path / "model", settings
    )
    written = decode(result.folder, ["Ecology in Poland", "Aesthetics in Spain"])
    assert written == ["Ökologie in Polen", "Ästhetik in Spanien"]
    assert json.loads((result.folder / "ontoloc-model.json").read_bytes())["reads_context"]
