"""The model, module, ranker and term files of a language pair, each loaded when it is first needed."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ontoloc.concepts import Pair
from ontoloc.disentangle import Scorer
from ontoloc.languages import primary
from ontoloc.nmt import Model, find_model
from ontoloc.nmt.folder import CARD, FUSION, RANKER, shipped
from ontoloc.progress import Observer
from ontoloc.terminology import Lexicon, read_memory, read_terms
from ontoloc.translation.glossary import Glossary
from ontoloc.translation.grammar import grammar_of
from ontoloc.translation.inputs import load_memory
from ontoloc.translation.ranker import Ranker, Rankers
from ontoloc.translation.settings import EngineSettings

if TYPE_CHECKING:
    from ontoloc.nmt.decoder import Decoder


@dataclass
class Resources:
    """A caller that has a better one, such as a benchmark's ranker, may assign to any of the properties."""

    source: str
    target: str
    settings: EngineSettings
    observer: Observer

    @cached_property
    def model(self) -> Model:
        settings = self.settings
        return find_model(settings.model, self.source, self.target, self.observer, whole=settings.plain)

    @cached_property
    def decoder(self) -> Decoder:
        from ontoloc.nmt.decoder import Decoder

        return Decoder(self.model.folder, self.settings.device, self.observer)

    @cached_property
    def fusion_folder(self) -> Path | None:
        """A trained model's own module, or else the shipped one of the language pair."""
        if not self.settings.fusion or self.settings.fast:
            return None
        default = shipped(f"fusion-{primary(self.source)}-{primary(self.target)}")
        return next((folder for folder in (self.model.folder / FUSION, default) if folder.is_dir()), None)

    @cached_property
    def scorer(self) -> Future[Scorer | None]:
        """Importing torch takes as long as decoding some hundred labels, so it happens meanwhile."""
        folder, device = self.fusion_folder, self.decoder.device
        return ThreadPoolExecutor(1).submit(lambda: _load_scorer(folder, device) if folder else None)

    @cached_property
    def ranker(self) -> Ranker:
        own = self.model.folder / RANKER
        rankers = Rankers.load(own if own.exists() else shipped(RANKER))
        return rankers.with_lexicon if self.settings.lexicons else rankers.bare

    @cached_property
    def glossary(self) -> Glossary:
        entries = (e for path in self.settings.glossaries for e in read_terms(path, self.source, self.target))
        return Glossary(entries, grammar_of(self.source), grammar_of(self.target))

    @cached_property
    def lexicon(self) -> Lexicon | None:
        paths = self.settings.lexicons
        return Lexicon.open(paths, self.source, self.target, self.observer) if paths else None

    @cached_property
    def remembered(self) -> list[Pair]:
        """The pairs of the memory files, and those that a trained model learnt from."""
        pairs = [p for path in self.settings.memories for p in read_memory(path, self.source, self.target)]
        if self.settings.model and (Path(self.settings.model) / CARD).exists():
            pairs += load_memory(self.model.folder)
        return pairs


def _load_scorer(folder: Path, device: str) -> Scorer:
    import torch

    return Scorer.load(folder, device if torch.cuda.is_available() else "cpu")
