"""Stage 3's losses: what each one moves, and that narrowing the network changes nothing."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
import torch

from ontoloc.disentangle.network import Vae
from ontoloc.nmt.network import load_network
from ontoloc.training.hardware import Hardware
from ontoloc.training.labels import Labels
from ontoloc.training.narrowing import narrowed
from ontoloc.training.objective import JointObjective
from ontoloc.training.optimizing import prepare, set_rates
from tests.training import toy

LABELS = Labels([pair.source for pair in toy.PAIRS[:5]], toy.PAIRS[:5])
CPU = Hardware(torch.device("cpu"), bf16=False)


@contextmanager
def objective_and_batch(folder, inputs="embeddings", hardware=CPU):
    whole = load_network(folder, "en", "de")
    module = replace(toy.SETTINGS.module, inputs=inputs, dropout=0)
    with narrowed(whole, LABELS.pieces(whole)) as network:
        prepare(network.model, toy.SETTINGS.joint)
        objective = JointObjective(network, Vae(32, module), toy.SETTINGS.joint, module, hardware)
        yield objective, LABELS.samples(network)


def moved(objective, loss):
    loss.backward()
    names = [
        name for name, weight in objective.named_parameters() if weight.grad is not None and weight.grad.any()
    ]
    return {".".join(name.split(".")[:2]) if name.startswith("model") else "module" for name in names}


TRANSLATOR = {"model.shared", "model.encoder", "model.decoder"}


def test_the_translation_loss_is_the_mean_over_the_pieces_and_moves_only_the_translator(untrained):
    with objective_and_batch(untrained("t5")) as (objective, batch):
        loss, _ = objective.translate(batch)
        each = [
            objective.model(torch.tensor([s.source]), labels=torch.tensor([s.target])).loss for s in batch
        ]
        total = sum(one.item() * len(sample.target) for one, sample in zip(each, batch, strict=True))
        assert loss.item() == pytest.approx(total / sum(len(sample.target) for sample in batch), rel=1e-5)
        assert moved(objective, loss) == TRANSLATOR


@pytest.mark.parametrize(
    ("inputs", "shared"), [("embeddings", {"model.shared"}), ("transformer", TRANSLATOR)]
)
def test_l_dis_moves_what_the_module_shares_with_the_translator(inputs, shared, untrained):
    with objective_and_batch(untrained("t5"), inputs) as (objective, batch):
        assert moved(objective, objective.disentangle(batch).loss) == {"module", *shared}


@pytest.mark.parametrize("inputs", ["embeddings", "transformer"])
def test_l_adv_moves_the_translator_and_not_its_judge(inputs, untrained):
    with objective_and_batch(untrained("t5"), inputs) as (objective, batch):
        prediction, outcome = objective.predict(batch), objective.disentangle(batch)
        assert moved(objective, objective.contest(prediction, outcome)) == TRANSLATOR
        # The judge reads the translator's embeddings or decoder: nothing may reach them by that way.
        objective.zero_grad()
        logits = prediction.logits.detach().requires_grad_()
        assert moved(objective, objective.contest(prediction._replace(logits=logits), outcome)) == set()
        assert logits.grad.any()


@pytest.mark.parametrize("family", ["t5", "m2m100"])
@pytest.mark.parametrize("inputs", ["embeddings", "transformer"])
def test_l_adv_is_the_margin_when_the_hypothesis_is_the_reference(family, inputs, untrained):
    with objective_and_batch(untrained(family), inputs) as (objective, batch):
        prediction = objective.predict(batch)
        certain = 100.0 * torch.nn.functional.one_hot(prediction.wanted, prediction.logits.size(2))
        loss = objective.contest(prediction._replace(logits=certain), objective.disentangle(batch))
        assert loss.item() == pytest.approx(1, abs=1e-5)


def test_eq_9_adds_the_three_losses(untrained):
    with objective_and_batch(untrained("t5")) as (objective, batch):
        torch.manual_seed(0)
        whole = objective(batch)
        torch.manual_seed(0)
        (loss, prediction), outcome = objective.translate(batch), objective.disentangle(batch)
        betas = objective.settings
        expected = (
            loss + betas.beta_dis * outcome.loss + betas.beta_adv * objective.contest(prediction, outcome)
        )
        assert whole.item() == pytest.approx(expected.item())


@pytest.mark.parametrize("family", ["t5", "marian"])
def test_a_narrowed_network_scores_as_the_whole_one_and_hands_back_what_it_learnt(family, untrained):
    whole = load_network(untrained(family), "en", "de")
    whole = replace(whole, outputs=frozenset(whole.tokenizer.target_pieces("rotes Haus")))

    def logits(network):
        start = torch.tensor([[network.model.config.decoder_start_token_id, *network.target_ids("rotes")]])
        return network.model(torch.tensor([network.source_ids("red house")]), decoder_input_ids=start).logits

    before = logits(whole)[..., whole.output_ids()]
    with narrowed(whole, whole.source_ids("red house")) as network:
        assert len(network.pieces) < 20
        torch.testing.assert_close(logits(network), before)
        network.model.get_input_embeddings().weight.data *= 2
        learnt = logits(network)
    torch.testing.assert_close(logits(whole)[..., whole.output_ids()], learnt)


def test_frozen_layers_are_left_out(untrained):
    model = load_network(untrained("t5"), "en", "de").model
    groups = prepare(model, replace(toy.SETTINGS.joint, frozen_layers=1))
    learning = {id(weight) for group in groups for weight in group["params"]}
    names = {name for name, weight in model.named_parameters() if id(weight) in learning}
    assert names == {"shared.weight", "encoder.final_layer_norm.weight", "decoder.final_layer_norm.weight"}


def test_the_rate_rises_and_falls():
    optimizer, rates = torch.optim.SGD([{"params": [torch.zeros(1)], "peak": 4.0}]), []
    for step in range(5):
        set_rates(optimizer, step, 5, warm_up=0.4)
        rates.append(optimizer.param_groups[0]["lr"])
    assert rates == [2, 4, 3, 2, 1]
