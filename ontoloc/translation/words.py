"""Comparing texts regardless of case, accents and punctuation."""

import re
import unicodedata

from ontoloc.proposals import Request

# With the combining marks of Latin, Hebrew, Arabic, Indic and Thai letters, which \w leaves out.
WORD = re.compile(r"[\w\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0e4e]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_GRAM = 5


def same_key(text: str) -> str:
    """Equal for two texts that differ only in case, spacing or the encoding of accents."""
    return " ".join(unicodedata.normalize("NFC", text.lower()).split())


def same_term(one: str, other: str) -> bool:
    """For two texts of one key: "AIDS" is not "aids", though "LABOUR MARKET" is "labour market"."""
    return one.isupper() == other.isupper() or len(one.strip()) > 5


def rejects(request: Request, text: str) -> bool:
    return bool(request.rejected) and same_key(text) in map(same_key, request.rejected)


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
    return text[:1].title() + text[1:]


def decapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
