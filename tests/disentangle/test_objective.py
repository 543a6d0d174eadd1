"""L_dis: which weights each of its parts moves."""

from dataclasses import replace

import pytest
import torch

from ontoloc.disentangle import ModuleSettings
from ontoloc.disentangle.composition import Average, RecursiveAutoencoder
from ontoloc.disentangle.network import Vae
from ontoloc.disentangle.objective import Example, disentanglement_loss
from ontoloc.disentangle.words import EmbeddingReader

OFF = ModuleSettings(beta_vae=0, beta_sem=0, beta_lang=0, beta_rivals=0, dropout=0)
BATCH = [Example([0, 1], [2], (0, 1, 2), [[6]]), Example([3], [4, 5, 1], (3, 4, 5))]
SEMANTIC = {"embeddings", "semantic_mean"}
LANGUAGE = {"embeddings", "hidden", "language_mean", "language_variance"}


def loss_and_weights(settings):
    torch.manual_seed(0)
    vae, embeddings = Vae(8, settings), torch.randn(8, 8, requires_grad=True)
    weights = [("embeddings", embeddings), *vae.named_parameters()]
    return disentanglement_loss(vae, EmbeddingReader(embeddings), BATCH, settings).loss, weights


@pytest.mark.parametrize(
    ("switch", "expected"),
    [
        ({"beta_sem": 1}, SEMANTIC),
        ({"beta_sem": 1, "matching": "margin"}, SEMANTIC),
        ({"beta_sem": 1, "linear_semantics": False}, SEMANTIC | {"hidden"}),
        ({"beta_rivals": 1}, SEMANTIC),
        ({"beta_lang": 1}, LANGUAGE | {"classifier"}),
        ({"beta_vae": 1}, SEMANTIC | LANGUAGE | {"semantic_variance", "generator"}),
        ({"composition": "recursive"}, {"embeddings", "compose"}),
    ],
)
def test_each_loss_reaches_its_own_weights_and_no_others(switch, expected):
    loss, weights = loss_and_weights(replace(OFF, **switch))
    loss.backward()
    moved = [name for name, weight in weights if weight.grad is not None and weight.grad.any()]
    assert {name.removeprefix("encoder.").partition(".")[0] for name in moved} == expected


@pytest.mark.parametrize("name", ["beta_vae", "beta_sem", "beta_lang", "beta_rivals"])
def test_weights_scale_their_losses(name):
    once, thrice = (loss_and_weights(replace(OFF, **{name: beta}))[0].item() for beta in (1, 3))
    assert once > 0
    assert thrice == pytest.approx(3 * once)


@pytest.mark.parametrize("name", ["beta_kl_sem", "beta_kl_lang"])
def test_each_divergence_has_its_own_weight(name):
    none, once, twice = (loss_and_weights(replace(OFF, beta_vae=1, **{name: b}))[0].item() for b in (0, 1, 2))
    assert once > none
    assert twice - none == pytest.approx(2 * (once - none), rel=1e-4)


def test_only_the_recursive_autoencoder_sees_word_order():
    torch.manual_seed(0)
    table = torch.randn(4, 8)
    words = EmbeddingReader(table).read([[0, 1, 2], [3], [2, 1, 0]], target=False)
    averaged, merged = Average()(words)[0], RecursiveAutoencoder(8)(words)[0]
    torch.testing.assert_close(averaged, torch.stack([table[:3].mean(0), table[3], table[:3].mean(0)]))
    assert not torch.allclose(merged[0], merged[2], atol=0.01)


def test_the_recursive_autoencoder_merges_within_a_label():
    torch.manual_seed(0)
    table, network = torch.randn(5, 8), RecursiveAutoencoder(8)
    first, second, third, fourth, fifth = torch.nn.functional.layer_norm(table, (8,))

    def parent(left, right):
        return torch.nn.functional.layer_norm(network.merge(torch.cat([left, right])), (8,))

    found, _ = network(EmbeddingReader(table).read([[0, 1, 2], [3, 4]], target=False))
    expected = [parent(parent(first, second), third), parent(fourth, fifth)]
    torch.testing.assert_close(found, torch.stack(expected))
