"""Eq. 6: z_lang must tell the language."""

import torch
from torch import Tensor
from torch.nn import functional


def language_loss(logits: Tensor, *, target: bool) -> Tensor:
    """The classifier's cross-entropy on labels of one language: class 0 is the source, 1 the target."""
    return functional.cross_entropy(logits, torch.full((len(logits),), int(target), device=logits.device))
