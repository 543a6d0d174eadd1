"""Labels as the module reads them: a vector for each piece."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

Pieces = Sequence[Sequence[int]]  # for each label, its rows in the embedding table


class Words(NamedTuple):
    """A batch without padding. The vectors stay in their table, so that averaging copies nothing."""

    table: Tensor  # [rows, width]
    rows: Tensor  # [pieces], label after label
    lengths: Tensor  # [labels], each at least 1


class Reader(Protocol):
    """Where the vectors come from: word embeddings, or a Transformer's outputs."""

    @property
    def embeddings(self) -> Tensor: ...

    def read(self, labels: Pieces, *, target: bool) -> Words: ...

    def read_embedded(self, embedded: Tensor, mask: Tensor) -> Words:
        """Read target labels that exist only as embeddings, [labels, length, width]."""


class EmbeddingReader(NamedTuple):
    """The paper's WordEmbedd."""

    embeddings: Tensor
    sparse: bool = False  # the gradient holds only the rows that were read

    def read(self, labels: Pieces, *, target: bool) -> Words:
        rows, lengths = flatten(labels, self.embeddings.device)
        if not self.sparse:
            return Words(self.embeddings, rows, lengths)
        vectors = functional.embedding(rows, self.embeddings, sparse=True)
        return Words(vectors, torch.arange(len(rows), device=rows.device), lengths)

    def read_embedded(self, embedded: Tensor, mask: Tensor) -> Words:
        return unpad(embedded, mask)


def flatten(labels: Pieces, device: torch.device) -> tuple[Tensor, Tensor]:
    """All pieces in one row, and the length of each label."""
    rows = np.fromiter(chain.from_iterable(labels), np.int64)
    lengths = np.fromiter(map(len, labels), np.int64)
    return torch.from_numpy(rows).to(device), torch.from_numpy(lengths).to(device)


def pad(labels: Pieces, device: torch.device) -> tuple[Tensor, Tensor]:
    """The pieces as [labels, length], filled up with row 0, and the mask of the real ones."""
    rows, lengths = flatten(labels, device)
    mask = torch.arange(max(map(len, labels)), device=device) < lengths[:, None]
    return torch.zeros_like(mask, dtype=torch.long).masked_scatter(mask, rows), mask


def unpad(vectors: Tensor, mask: Tensor) -> Words:
    return Words(vectors.flatten(0, 1).float(), mask.flatten().nonzero().squeeze(1), mask.sum(1))
