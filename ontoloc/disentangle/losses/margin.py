"""Eq. 4 and 5: semantic matching as the paper has it."""

import torch
from torch import Tensor

from ontoloc.disentangle.losses.distance import distance


def margin_loss(source: Tensor, target: Tensor, related: Tensor, negatives: int) -> Tensor:
    """Row i of ``source`` translates row i of ``target``; ``related[i, j]`` bars j as a negative for i."""
    order = torch.arange(len(source), device=source.device)
    # The labels that follow in the batch, round the end, are the k to choose from.
    barred = related | ((order - order[:, None]) % len(source) > negatives)
    return _margin(source, target, barred) + _margin(target, source, barred)


def _margin(anchors: Tensor, others: Tensor, barred: Tensor) -> Tensor:
    with torch.no_grad():
        hardest = torch.cdist(anchors, others).masked_fill(barred, torch.inf).argmin(1)
    margins = distance(anchors, others) - distance(anchors, others[hardest]) + 1
    return (margins.relu() * ~barred.all(1)).mean()
