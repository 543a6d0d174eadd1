"""Each loss against values worked out from its equation."""

from math import e, exp, log

import pytest
import torch
from torch import tensor

from ontoloc.disentangle.losses.adversarial import adversarial_loss
from ontoloc.disentangle.losses.contrastive import contrastive_loss
from ontoloc.disentangle.losses.distance import distance
from ontoloc.disentangle.losses.divergence import divergence_loss
from ontoloc.disentangle.losses.language import language_loss
from ontoloc.disentangle.losses.margin import margin_loss
from ontoloc.disentangle.losses.reconstruction import reconstruction_loss
from ontoloc.disentangle.losses.rivals import rival_loss
from ontoloc.disentangle.network import Gaussian

SOURCE, TARGET = tensor([[0.0], [1.0], [5.0]]), tensor([[1.0], [2.0], [5.0]])


def unrelated(size):
    return torch.eye(size, dtype=torch.bool)


def near(value):
    return pytest.approx(value, abs=1e-5)


def test_reconstruction_counts_each_piece_as_often_as_it_occurs():
    logits = tensor([[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]).log() + 3
    loss = reconstruction_loss(logits, columns=tensor([0, 1, 1, 2]), lengths=tensor([3, 1]))
    assert loss.item() == near(-(log(0.5) + 2 * log(0.25) + log(0.8)) / 2)


def test_divergence():
    posterior = Gaussian(tensor([[1.0, 2.0], [0.0, 0.0]]), tensor([[0.0, log(4)], [0.0, 0.0]]))
    assert divergence_loss(posterior).item() == near((1 / 2 + (4 + 4 - 1 - log(4)) / 2 + 0) / 2)


def test_samples_have_the_mean_and_variance_and_pass_gradients():
    torch.manual_seed(0)
    mean, log_variance = torch.full((20_000, 1), 3.0), torch.full((20_000, 1), log(4), requires_grad=True)
    drawn = Gaussian(mean, log_variance).sample()
    assert (drawn.mean().item(), drawn.var().item()) == pytest.approx((3, 4), abs=0.1)
    assert drawn.requires_grad


def test_distance():
    assert distance(tensor([[1.0, 2.0]]), tensor([[4.0, 6.0]])).tolist() == [12.5]


def test_margin_takes_the_hardest_negative_in_both_directions():
    # x1 = 1 is 0.5 from its translation and 0 from y0; y0 = 1 is 0.5 from its source and 0 from x1.
    assert margin_loss(SOURCE, TARGET, unrelated(3), 50).item() == near(1.5 / 3 + 1.5 / 3)


def test_margin_chooses_among_k_negatives():
    # With k = 1, x1 meets only y2, and y0 still meets x1.
    assert margin_loss(SOURCE, TARGET, unrelated(3), 1).item() == near(1.5 / 3)


def test_synonyms_are_no_negatives():
    related = unrelated(3)
    related[0, 1] = related[1, 0] = True
    assert margin_loss(SOURCE, TARGET, related, 50).item() == 0
    everything = torch.ones(3, 3, dtype=torch.bool)
    assert margin_loss(SOURCE, TARGET, everything, 50).item() == 0
    assert contrastive_loss(SOURCE, TARGET, everything, 0.1).item() == 0


def test_contrastive():
    source, target = tensor([[2.0, 0.0], [0.0, 1.0]]), tensor([[1.0, 0.0], [3.0, 4.0]])
    # The cosines are [[1, 0.6], [0, 0.8]]; each term is log(1 + exp((wrong - right) / 0.5)).
    expected = sum(log(1 + exp(gap / 0.5)) for gap in (0.6 - 1, 0 - 0.8, 0 - 1, 0.6 - 0.8)) / 2
    assert contrastive_loss(source, target, unrelated(2), 0.5).item() == near(expected)


def test_rivals_count_only_for_the_labels_that_have_them():
    source = target = tensor([[0.0, 1.0], [1.0, 0.0]])
    loss = rival_loss(source, target, tensor([[0.0, 2.0], [3.0, 4.0]]), tensor([0, 2]), 0.5)
    assert loss.item() == near(log(1 + exp(-1 / 0.5) + exp(-0.4 / 0.5)))


def test_language():
    logits = tensor([[1.0, 0.0], [0.0, 0.0]])
    assert language_loss(logits, target=False).item() == near((log(1 + 1 / e) + log(2)) / 2)
    assert language_loss(logits, target=True).item() == near((log(1 + e) + log(2)) / 2)


def test_adversarial_moves_only_the_hypothesis():
    source, hypothesis, reference = (
        tensor(values, requires_grad=True) for values in ([[0.0], [0.0]], [[2.0], [1.0]], [[1.0], [3.0]])
    )
    loss = adversarial_loss(source, hypothesis, reference)
    loss.backward()
    assert loss.item() == near(((2 - 0.5 + 1) + 0) / 2)
    assert hypothesis.grad.tolist() == [[1.0], [0.0]]
    assert source.grad is None
    assert reference.grad is None
