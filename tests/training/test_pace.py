"""What stage 3 chooses when the settings leave it open."""

import random
from dataclasses import replace

import pytest
import torch

from ontoloc.concepts import Pair
from ontoloc.nmt.network import load_network
from ontoloc.training import JointSettings, train
from ontoloc.training.batches import Sample, batch_count
from ontoloc.training.optimizing import prepare
from ontoloc.training.pace import paced
from ontoloc.training.workspace import Workspace
from tests.training import toy


def samples(count, length):
    return [Sample([1], [1] * length)] * count


def test_long_labels_get_more_and_larger_steps_and_short_ones_dropout():
    short, short_epochs, short_size = paced(JointSettings(), samples(3000, 4))
    long, long_epochs, long_size = paced(JointSettings(), samples(3000, 30))
    assert (short_epochs, short_size, short.relative_rate, short.dropout) == (4, 45, 2.5e-3, 0.1)
    assert (long_epochs, long_size, long.relative_rate, long.dropout) == (6, 18, 5e-3, 0)


def test_what_the_user_set_stays():
    settings = JointSettings(epochs=7, batch_size=5, relative_rate=0.1, dropout=0)
    assert paced(settings, samples(100, 4)) == (settings, 7, 5)


def test_any_amount_of_labels_gets_enough_steps_and_not_too_many():
    dice = random.Random(0)
    for _ in range(40):
        count = round(10 ** dice.uniform(1, 5))
        _, epochs, size = paced(JointSettings(), samples(count, dice.randint(1, 60)))
        steps = epochs * batch_count(count, size)
        assert steps >= 80 or epochs == 20
        assert steps <= 5000 or epochs == 2


@pytest.mark.parametrize(
    ("family", "rate", "growth"), [("t5", None, 10), ("t5", 1e-3, 1), ("marian", None, 1)]
)
def test_only_t5s_default_rate_follows_the_size_of_each_matrix(family, rate, growth, untrained):
    model = load_network(untrained(family), "en", "de").model
    matrix = next(layer.weight for layer in model.modules() if isinstance(layer, torch.nn.Linear))

    def peak():
        groups = prepare(model, JointSettings(rate=rate))
        return next(group["peak"] for group in groups if group["params"][0] is matrix)

    before = peak()
    matrix.data *= 10
    assert peak() == pytest.approx(growth * before, rel=1e-4)


@pytest.mark.parametrize(("copies", "keeps"), [(1, True), (25, False)])
def test_t5_keeps_its_task_prefix_unless_there_are_many_pairs(copies, keeps, untrained, tmp_path):
    pairs = [Pair(f"{one} {n}", f"{two} {n}") for one, two, _ in toy.PAIRS for n in range(copies)]
    table = toy.write_table(tmp_path / "labels.tsv", pairs)
    settings = toy.settings(untrained("t5"), epochs=1, batch_size=500)
    settings = replace(settings, module=replace(settings.module, epochs=1))
    train([table], "en", "de", tmp_path / "model", settings, last_stage=3)
    network = load_network(Workspace(tmp_path / "model").result(3), "en", "de")
    assert bool(network.tokenizer.source_prefix) == keeps


def test_a_label_longer_than_the_models_positions_is_cut(untrained, tmp_path):
    long = Pair("red house " * 45, "rotes Haus " * 45)
    table = toy.write_table(tmp_path / "labels.tsv", [*toy.PAIRS, long])
    train([table], "en", "de", tmp_path / "model", toy.settings(untrained("marian"), epochs=1), last_stage=3)
    assert Workspace(tmp_path / "model").result(3).is_dir()
