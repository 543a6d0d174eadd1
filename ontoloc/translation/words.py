"""Comparing texts regardless of case, accents and punctuation."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_GRAM = 5


def same_key(text: str) -> str:
    """Equal for two texts that differ only in case or spacing."""
    return " ".join(text.lower().split())


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def folded(text: str) -> str:
    """Without case and accents, so that a plural's umlaut does not hide its stem."""
    text = text.casefold()
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def grams(text: str) -> frozenset[str]:
    """Runs of letters, which find a word inside a compound as well as on its own."""
    return frozenset(
        word[start : start + _GRAM]
        for word in WORD.findall(folded(text))
        if len(word) >= _GRAM - 1
        for start in range(max(1, len(word) - _GRAM + 1))
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def decapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
