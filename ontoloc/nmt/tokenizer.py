"""Text to SentencePiece pieces and back, for any family and without transformers."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from sentencepiece import SentencePieceProcessor

END = "</s>"
UNKNOWN = "<unk>"
UNKNOWN_MARK = "\u2047"


@dataclass(frozen=True)
class Tokenizer:
    source_model: bytes = field(repr=False)  # serialised SentencePiece models
    target_model: bytes = field(repr=False)
    source_prefix: tuple[str, ...] = ()  # T5's task, or a language token
    target_prefix: tuple[str, ...] = ()

    @cached_property
    def source(self) -> Any:
        return SentencePieceProcessor(model_proto=self.source_model)

    @cached_property
    def target(self) -> Any:
        return SentencePieceProcessor(model_proto=self.target_model)

    def source_pieces(self, text: str) -> list[str]:
        """All that the encoder reads."""
        return [*self.source_prefix, *self.source.encode(text, out_type=str), END]

    def target_pieces(self, text: str) -> list[str]:
        """What the decoder writes before the end token."""
        return [*self.target_prefix, *self.target.encode(text, out_type=str)]

    def text(self, pieces: list[str]) -> str:
        """The decoder's pieces as text, with a mark for each unknown token."""
        joined = "".join(pieces[len(self.target_prefix) :])
        return " ".join(joined.replace(UNKNOWN, UNKNOWN_MARK).replace("\u2581", " ").split())

    def copied(self, text: str) -> str:
        """What is left of ``text`` when the model copies it: T5 makes ``m3`` of ``m³``, and loses ``α``."""
        return self.text([*self.target_prefix, *self.target.id_to_piece(self.target.encode(text))])

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        (folder / "source.spm").write_bytes(self.source_model)
        (folder / "target.spm").write_bytes(self.target_model)
        prefixes = {"source": self.source_prefix, "target": self.target_prefix}
        (folder / "prefixes.json").write_text(json.dumps(prefixes), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        prefixes = json.loads((folder / "prefixes.json").read_bytes())
        return cls(
            (folder / "source.spm").read_bytes(),
            (folder / "target.spm").read_bytes(),
            tuple(prefixes["source"]),
            tuple(prefixes["target"]),
        )
