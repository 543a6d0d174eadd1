"""From the vectors of a label's pieces to one vector. Both ways also return a reconstruction error."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ontoloc.disentangle.words import Words


class Average(nn.Module):
    """The paper's AVG, which is blind to word order."""

    def forward(self, words: Words) -> tuple[Tensor, Tensor]:
        starts = words.lengths.cumsum(0) - words.lengths
        mean = functional.embedding_bag(words.rows, words.table, starts, mode="mean")
        return mean, mean.new_zeros(())


class RecursiveAutoencoder(nn.Module):
    """The paper's RAE. Neighbours merge level by level, and each parent must reproduce its two children."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.merge = nn.Linear(2 * width, width)
        self.split = nn.Linear(width, 2 * width)
        # Starting out as an average keeps what pretrained vectors know; from random weights it is lost.
        with torch.no_grad():
            self.merge.weight.mul_(0.1).add_(torch.eye(width).repeat(1, 2) / 2)

    def forward(self, words: Words) -> tuple[Tensor, Tensor]:
        nodes = functional.embedding(words.rows, words.table)  # [nodes, width], label after label
        nodes = functional.layer_norm(nodes, nodes.shape[1:])
        lengths = words.lengths
        error = nodes.new_zeros(())
        while nodes.size(0) > lengths.size(0):
            starts = (lengths.cumsum(0) - lengths).repeat_interleave(lengths)
            position = torch.arange(nodes.size(0), device=nodes.device) - starts
            kept = position % 2 == 0  # left children, and a last node that has no partner
            left = (kept & (position + 1 < lengths.repeat_interleave(lengths))).nonzero().squeeze(1)
            children = torch.cat([nodes[left], nodes[left + 1]], dim=1)  # [merges, 2 * width]
            parents = functional.layer_norm(self.merge(children), nodes.shape[1:]).to(nodes.dtype)
            if self.training:
                error = error + (self.split(parents) - children.detach()).square().mean(1).sum()
            nodes = nodes.index_copy(0, left, parents)[kept]
            lengths = (lengths + 1) // 2
        return nodes, error / lengths.size(0)
