"""From text to rows of the embedding table."""

from collections.abc import Sequence
from dataclasses import dataclass

from sentencepiece import SentencePieceProcessor


@dataclass(frozen=True)
class Splitter:
    """One language's SentencePiece model, with the row of each of its pieces."""

    model: SentencePieceProcessor
    rows: Sequence[int]

    def split(self, texts: Sequence[str]) -> list[list[int]]:
        """A text without pieces reads as the unknown piece, so that every label has a vector."""
        rows, unknown = self.rows, [self.model.unk_id()]
        return [
            [rows[piece] for piece in pieces or unknown]
            for pieces in self.model.encode(list(texts), num_threads=1)
        ]
