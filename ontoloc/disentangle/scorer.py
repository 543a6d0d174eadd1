"""A stored module at work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ontoloc.languages import covers, primary

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from torch import Tensor

    from ontoloc.disentangle.folder import StoredModule
    from ontoloc.disentangle.words import Reader

# Matrix products round differently for different numbers of rows, so every batch is filled up to this size.
BATCH = 256


class Scorer:
    """Gives labels their z_sem and z_lang. A label's result does not depend on the others in the call."""

    def __init__(self, module: StoredModule, reader: Reader) -> None:
        from ontoloc.disentangle.scripting import script

        self.source = module.source
        self.target = module.target
        self._splitters = module.splitters
        self._network = script(module.network)
        self._reader = reader

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> Scorer:
        from ontoloc.disentangle.folder import read_module
        from ontoloc.disentangle.words import EmbeddingReader

        module = read_module(folder)
        module.network.to(device)
        if module.settings.inputs == "embeddings":
            return cls(module, EmbeddingReader(module.network.embeddings))

        from ontoloc.disentangle.transformer import TransformerReader
        from ontoloc.nmt.network import load_network

        network = load_network(folder, module.source, module.target)
        network.model.to(device)
        return cls(module, TransformerReader(network))

    def embed(self, texts: Sequence[str], language: str) -> NDArray[np.float32]:
        """The means of z_sem at unit length, [texts, size]: a dot product is a cosine."""
        return self._run(self._network, texts, self._is_target(language))

    def embed_language(self, texts: Sequence[str], language: str) -> NDArray[np.float32]:
        """The means of z_lang, [texts, size]."""
        return self._run(self._network.language, texts, self._is_target(language))

    def target_probability(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """For each text, the chance that it is in the target language and not in the source language."""
        return self._run(self._network.target_probability, texts, target=True)

    def _is_target(self, language: str) -> bool:
        if primary(self.source) == primary(self.target):
            return covers(self.target, language)
        return primary(language) == primary(self.target)

    def _run(self, method: Callable[..., Tensor], texts: Sequence[str], target: bool) -> NDArray[np.float32]:
        import torch

        from ontoloc.disentangle.scripting import running

        results = []
        with running():
            for start in range(0, max(len(texts), 1), BATCH):
                batch = list(texts[start : start + BATCH])
                labels = self._splitters[target].split(batch + [""] * (BATCH - len(batch)))
                table, rows, lengths = self._reader.read(labels, target=target)
                results.append(method(rows, lengths, table))
            return torch.cat(results)[: len(texts)].cpu().numpy()
