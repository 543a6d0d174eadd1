"""The module as TorchScript. Every call of ``torch.jit`` is in this file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ontoloc.disentangle.network import Encoder
from ontoloc.disentangle.words import Words


class FusionModule(nn.Module):
    """Labels come as ``rows`` of a table, label after label, with their ``lengths``.

    The table is the module's embeddings, unless the caller brings a Transformer's outputs.
    """

    embeddings: Tensor

    def __init__(self, embeddings: Tensor, encoder: Encoder) -> None:
        super().__init__()
        self.register_buffer("embeddings", embeddings)
        self.encoder = encoder

    def forward(self, rows: Tensor, lengths: Tensor, table: Tensor | None = None) -> Tensor:
        """The mean of z_sem at unit length, so that a dot product is Eq. 11's cosine."""
        return functional.normalize(self.encoder.meaning(self._represent(rows, lengths, table)), dim=1)

    @torch.jit.export
    def language(self, rows: Tensor, lengths: Tensor, table: Tensor | None = None) -> Tensor:
        """The mean of z_lang."""
        mean: Tensor = self.encoder.language_mean(self.encoder.hidden(self._represent(rows, lengths, table)))
        return mean

    @torch.jit.export
    def target_probability(self, rows: Tensor, lengths: Tensor, table: Tensor | None = None) -> Tensor:
        logits: Tensor = self.encoder.classifier(self.language(rows, lengths, table))
        return logits.softmax(1)[:, 1]

    def _represent(self, rows: Tensor, lengths: Tensor, table: Tensor | None) -> Tensor:
        return self.encoder.represent(Words(self.embeddings if table is None else table, rows, lengths))[0]


def script(module: FusionModule) -> torch.jit.ScriptModule:
    with _without_deprecation():
        scripted: torch.jit.ScriptModule = torch.jit.script(module.eval().requires_grad_(False))
    return scripted


def export(module: FusionModule, path: Path) -> None:
    """Write a file for other programs. Loading such a file runs its code, so ontoloc never does."""
    with _without_deprecation(), path.open("wb") as file:
        torch.jit.save(script(module), file)


@contextmanager
def running() -> Iterator[None]:
    """On one thread, since CTranslate2's workers have the cores.

    And without the optimiser, whose recompiling after a few calls is slow and moves last digits.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.inference_mode(), torch.jit.optimized_execution(False):  # type: ignore[attr-defined]
            yield
    finally:
        torch.set_num_threads(threads)


@contextmanager
def _without_deprecation() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r".*torch\.jit.*")
        yield
