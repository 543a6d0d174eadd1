"""The five folds into which labels are dealt, the same on every machine and in every release."""

import hashlib

FOLDS = 5


def fold(text: str) -> int:
    """The fold of a source text. Texts that differ only in case share one, so none is in two."""
    return int(hashlib.sha256(text.casefold().encode()).hexdigest(), 16) % FOLDS
