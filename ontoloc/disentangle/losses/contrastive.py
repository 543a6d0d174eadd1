"""In place of Eq. 4 and 5: matching by cosine, which is what Eq. 11 scores, against the whole batch."""

import torch
from torch import Tensor
from torch.nn import functional


def contrastive_loss(source: Tensor, target: Tensor, related: Tensor, temperature: float) -> Tensor:
    """Row i of ``source`` translates row i of ``target``; ``related[i, j]`` bars j as a negative for i."""
    right = torch.arange(len(source), device=source.device)
    logits = functional.normalize(source, dim=1) @ functional.normalize(target, dim=1).T / temperature
    logits = logits.masked_fill(related & (right != right[:, None]), -torch.inf)
    return functional.cross_entropy(logits, right) + functional.cross_entropy(logits.T, right)
