"""A language small enough for a tiny model to learn in a second, and tiny models of each family for it."""

import io
import json
import random
from dataclasses import replace

import sentencepiece
import torch
import transformers

from ontoloc.concepts import Pair
from ontoloc.disentangle import ModuleSettings
from ontoloc.progress import Observer
from ontoloc.training import GenericSettings, JointSettings, TrainSettings

ADJECTIVES = {
    "red": "rotes",
    "old": "altes",
    "new": "neues",
    "small": "kleines",
    "white": "weißes",
    "wide": "breites",
    "good": "gutes",
    "cold": "kaltes",
    "dark": "dunkles",
    "quiet": "leises",
}
NOUNS = {
    "house": "Haus",
    "book": "Buch",
    "car": "Auto",
    "ship": "Schiff",
    "window": "Fenster",
    "bed": "Bett",
    "village": "Dorf",
    "field": "Feld",
    "picture": "Bild",
    "room": "Zimmer",
}
PAIRS = [Pair(f"{a} {n}", f"{ADJECTIVES[a]} {NOUNS[n]}") for a in ADJECTIVES for n in NOUNS]
random.Random(0).shuffle(PAIRS)

SETTINGS = TrainSettings(
    device="cpu",
    precision="fp32",
    generic=GenericSettings(
        epochs=25,
        batch_size=24,
        rate=5e-3,
        dropout=0,
        vocabulary=160,
        width=32,
        layers=1,
        heads=2,
        feed_forward=64,
    ),
    module=ModuleSettings(hidden_size=32, semantic_size=32, epochs=40, rate=1e-2),
    joint=JointSettings(
        epochs=25, batch_size=24, rate=5e-3, momentum=0.9, dropout=0, patience=25, context=False
    ),
)


def settings(base, **joint):
    return replace(SETTINGS, base=base and str(base), joint=replace(SETTINGS.joint, **joint))


class Listener(Observer):
    def __init__(self):
        self.notes, self.warnings = [], []

    def note(self, message):
        self.notes.append(message)

    def warn(self, message):
        self.warnings.append(message)


def write_table(path, pairs=PAIRS):
    lines = ["en\tde", *(f"{pair.source}\t{pair.target}" for pair in pairs)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def untrained(family, folder):
    """A model with random weights, in the layout in which the hub publishes the family."""
    written = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([text for pair in PAIRS for text in pair[:2]]),
        model_writer=written,
        model_type="bpe",
        vocab_size=160,
        hard_vocab_limit=False,
        minloglevel=2,
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=written.getvalue())
    pieces = processor.id_to_piece(list(range(3, len(processor))))
    torch.manual_seed(0)
    model, vocabulary, names = {"t5": _t5, "marian": _marian, "m2m100": _m2m100}[family](pieces)
    model.save_pretrained(folder)
    for name in names:
        (folder / name).write_bytes(written.getvalue())
    (folder / "vocab.json").write_text(json.dumps({piece: row for row, piece in enumerate(vocabulary)}))
    (folder / "tokenizer_config.json").write_text("{}")
    return folder


_SIZES = {
    f"{stack}_{name}": value
    for stack in ("encoder", "decoder")
    for name, value in {"layers": 1, "attention_heads": 2, "ffn_dim": 64}.items()
} | {"d_model": 32, "scale_embedding": True, "init_std": 0.1, "max_position_embeddings": 64}


def _t5(pieces):
    config = transformers.T5Config(
        vocab_size=len(pieces) + 3,
        d_model=32,
        d_kv=16,
        d_ff=64,
        num_layers=1,
        num_heads=2,
        decoder_start_token_id=0,
    )
    config.task_specific_params = {"translation_en_to_de": {"prefix": "old book "}}
    return transformers.T5ForConditionalGeneration(config), [], ["spiece.model"]


def _marian(pieces):
    vocabulary = ["</s>", "<unk>", *pieces, "<pad>"]
    pad = len(vocabulary) - 1
    config = transformers.MarianConfig(
        vocab_size=pad + 1, pad_token_id=pad, decoder_start_token_id=pad, **_SIZES
    )
    return transformers.MarianMTModel(config), vocabulary, ["source.spm", "target.spm"]


def _m2m100(pieces):
    vocabulary = ["<s>", "<pad>", "</s>", "<unk>", *pieces]
    config = transformers.M2M100Config(vocab_size=len(vocabulary) + 108, **_SIZES)
    return transformers.M2M100ForConditionalGeneration(config), vocabulary, ["sentencepiece.bpe.model"]
