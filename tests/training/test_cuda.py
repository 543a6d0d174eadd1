"""Training on a GPU, against the CPU."""

from dataclasses import replace

import pytest
import torch

from ontoloc.training import train
from ontoloc.training.hardware import Hardware
from tests.training import toy
from tests.training.test_interruptions import Meddler, die
from tests.training.test_objective import objective_and_batch
from tests.training.test_stages import share_right

pytestmark = pytest.mark.cuda


@pytest.mark.parametrize("inputs", ["embeddings", "transformer"])
def test_losses_and_gradients_are_those_of_the_cpu(inputs, untrained):
    results = []
    for device in map(torch.device, ("cpu", "cuda")):
        torch.manual_seed(0)
        with objective_and_batch(untrained("t5"), inputs, Hardware(device, bf16=False)) as (objective, batch):
            # The two devices draw different samples of z, so the losses that use those are left out.
            objective.module_settings = replace(objective.module_settings, beta_vae=0, beta_lang=0)
            loss = objective.to(device)(batch)
            loss.backward()
            gradients = [weight.grad.cpu() for weight in objective.parameters() if weight.grad is not None]
            results.append((loss.item(), gradients))
            objective.cpu()
    torch.testing.assert_close(*results, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize(
    ("precision", "inputs", "composition"),
    [
        ("fp32", "embeddings", "average"),
        ("bf16", "embeddings", "recursive"),
        ("bf16", "transformer", "average"),
    ],
)
def test_all_four_stages_learn_as_on_the_cpu(precision, inputs, composition, table, tmp_path):
    module = replace(toy.SETTINGS.module, inputs=inputs, composition=composition)
    settings = replace(
        toy.settings(None, epochs=5, rate=1e-3), from_scratch=True, corpus=(table,), module=module
    )
    cpu = train([table], "en", "de", tmp_path / "cpu", settings)
    settings = replace(settings, device="cuda", precision=precision)
    with pytest.raises(SystemExit):
        train([table], "en", "de", tmp_path / "cuda", replace(settings, checkpoint_seconds=0), Meddler(die))
    cuda = train([table], "en", "de", tmp_path / "cuda", settings)
    assert min(share_right(cuda.folder), share_right(cpu.folder)) >= 0.9
    assert cuda.module_final.retrieval >= cpu.module_final.retrieval - 20
