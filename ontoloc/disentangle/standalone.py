"""A module with a vocabulary and embeddings of its own, which can rescore for any translation model."""

import io
from collections.abc import Sequence
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from ontoloc.concepts import Pair
from ontoloc.disentangle.folder import StoredModule, write_module
from ontoloc.disentangle.pretraining import Candidates, make_examples, pretrain
from ontoloc.disentangle.scripting import FusionModule
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.splitter import Splitter
from ontoloc.disentangle.words import EmbeddingReader

SETTINGS = ModuleSettings(epochs=8, batch_size=256, rate=1e-2, temperature=0.15, beta_lang=3.0)


def build_module(
    pairs: Sequence[Pair],
    source: str,
    target: str,
    folder: Path,
    candidates: Candidates | None = None,
    settings: ModuleSettings = SETTINGS,
    pieces: int = 4000,
    width: int = 256,
) -> None:
    """Train on ``pairs`` and write the module into ``folder``. The same pairs give the same module."""
    splitter = _learn_pieces([text for pair in pairs for text in (pair.source, pair.target)], pieces)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        embeddings = torch.nn.Parameter(torch.randn(len(splitter.rows), width) * 0.1)
        vae = pretrain(
            EmbeddingReader(embeddings), make_examples(pairs, splitter, splitter, candidates), settings
        )
    network = FusionModule(embeddings.detach(), vae.encoder)
    write_module(folder, StoredModule(source, target, settings, network, (splitter, splitter)))


def _learn_pieces(texts: Sequence[str], size: int) -> Splitter:
    written = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=written,
        vocab_size=size,
        hard_vocab_limit=False,
        normalization_rule_name="nmt_nfkc_cf",  # folds case
        num_threads=1,
        minloglevel=2,
    )
    model = SentencePieceProcessor(model_proto=written.getvalue())
    return Splitter(model, range(len(model)))
