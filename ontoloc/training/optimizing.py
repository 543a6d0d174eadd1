"""Which weights learn, and how fast."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

from ontoloc.disentangle.pretraining import BETAS
from ontoloc.training.settings import LoopSettings

_RATE = 1e-4
RELATIVE_RATE = 2.5e-3


def prepare(model: Any, settings: LoopSettings) -> list[dict[str, Any]]:
    """Set the model's dropout, freeze its lower layers, and group the other weights for the optimiser."""
    dropout = settings.dropout or 0.0
    for layer in model.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = dropout
        for name, value in ("dropout", dropout), ("activation_dropout", 0.0), ("layerdrop", 0.0):
            if isinstance(getattr(layer, name, None), float):
                setattr(layer, name, value)
    for stack in model.get_encoder(), model.get_decoder():
        layers = stack.block if model.config.model_type == "t5" else stack.layers
        layers[: settings.frozen_layers].requires_grad_(False)
        if hasattr(stack, "embed_positions"):  # CTranslate2 computes these itself
            stack.embed_positions.requires_grad_(False)

    embeddings = model.get_input_embeddings().weight

    def peak(weight: Tensor) -> float:
        size = weight.detach().square().mean().sqrt().item()
        size *= settings.embedding_rate if weight is embeddings else 1
        if settings.rate is None and model.config.model_type == "t5":
            # Its matrices differ twentyfold in size, since it was trained with steps in proportion to each.
            return float((settings.relative_rate or RELATIVE_RATE) * size)
        return (settings.rate or _RATE) * (max(1, size) if weight is embeddings else 1)

    return [
        {
            "params": [weight],
            "peak": peak(weight),
            "betas": (settings.momentum, BETAS[1]),
            "part": "translator",
        }
        for weight in model.parameters()
        if weight.requires_grad
    ]


def clip_gradients(optimizer: torch.optim.Optimizer, limit: float) -> bool:
    """Part by part, so that the module's large gradients do not hold back the translator.

    Returns whether all are finite.
    """
    parts: dict[str, list[Tensor]] = defaultdict(list)
    for group in optimizer.param_groups:
        parts[group["part"]] += group["params"]
    return all(nn.utils.clip_grad_norm_(part, limit, foreach=True).isfinite() for part in parts.values())


def set_rates(optimizer: torch.optim.Optimizer, step: int, steps: int, warm_up: float) -> None:
    """A linear rise to each group's peak, and a linear fall to zero."""
    rising = max(1.0, warm_up * steps)
    share = min((step + 1) / rising, (steps - step) / max(1.0, steps - rising + 1))
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * share
