"""Which weights learn, and how fast."""

from typing import Any

import torch
from torch import nn

from ontoloc.training.settings import LoopSettings

# Adam's steps are absolute, and T5's weights are several times larger than those of the other families.
_RATES = {"t5": 7e-4}
_RATE = 1e-4


def prepare(model: Any, settings: LoopSettings) -> list[dict[str, Any]]:
    """Set the model's dropout, freeze its lower layers, and group the other weights for the optimiser."""
    for layer in model.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = settings.dropout
        for name, value in ("dropout", settings.dropout), ("activation_dropout", 0.0), ("layerdrop", 0.0):
            if isinstance(getattr(layer, name, None), float):
                setattr(layer, name, value)
    for stack in model.get_encoder(), model.get_decoder():
        layers = stack.block if model.config.model_type == "t5" else stack.layers
        layers[: settings.frozen_layers].requires_grad_(False)
        if hasattr(stack, "embed_positions"):  # CTranslate2 computes these itself
            stack.embed_positions.requires_grad_(False)

    rate = settings.rate or _RATES.get(model.config.model_type, _RATE)
    embeddings = model.get_input_embeddings().weight
    scale = max(1.0, settings.embedding_rate * embeddings.detach().square().mean().sqrt().item())
    others = [weight for weight in model.parameters() if weight.requires_grad and weight is not embeddings]
    return [{"params": others, "peak": rate}, {"params": [embeddings], "peak": rate * scale}]


def set_rates(optimizer: torch.optim.Optimizer, step: int, steps: int, warm_up: float) -> None:
    """A linear rise to each group's peak, and a linear fall to zero."""
    rising = max(1.0, warm_up * steps)
    share = min((step + 1) / rising, (steps - step) / max(1.0, steps - rising + 1))
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * share
