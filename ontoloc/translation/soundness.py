"""Translations that are visibly broken, and are therefore never written."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from ontoloc.nmt.tokenizer import UNKNOWN_MARK
from ontoloc.translation.words import words_of

_NUMBER = re.compile(r"\d+")
_THOUSANDS = re.compile(r"(?<=\d)[,.'\u00a0\u202f ](?=\d{3}\b)")
# Letters mixed with digits (B12, Mg2+, 3D), but not ordinals, decades and measures (19th, 1990s, 5mg).
_CODE = re.compile(r"\b(?!\d+[a-z]+\b)(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]+\+*")
_ACRONYM = re.compile(r"\b(?![IVX]+\b)[a-z]?[A-Z]{2,}(?=s?\b)")
_SYMBOL = re.compile(r"[^\w\s!\"&'(),\-./:;?\[\]_‐-―‘-‟«»…´`]|[\u0370-\u03ff²³¹µ\u2070-\u209f]")
_STUTTER = re.compile(r"([^\W\d]{3,}?)\1\1|([^\W\d]{7,})\w?\2|([^\W\d])\3{3}|([^\w\s])\4{3}", re.IGNORECASE)


def defect(text: str, source: str) -> str | None:
    """Why ``text`` cannot be written as the translation of ``source``."""
    if not any(map(str.isalnum, text)):
        return "it is empty"
    if UNKNOWN_MARK in text and UNKNOWN_MARK not in source:
        return "it has a character that the model cannot write"
    if _loops(text) and not _loops(source):
        return "it repeats itself"
    if lost := lost_code(text, source):
        return f"it loses or changes {lost}"
    return None


def lost_code(text: str, source: str) -> str | None:
    """A number, code or symbol of the source that the translation does not have."""
    numbers, codes = _protected(source)
    if numbers and (lost := numbers - _numbers(text)):
        return next(iter(lost))
    return next((code for code in codes if code not in text), None)


def added_number(text: str, source: str) -> bool:
    return bool(_NUMBER.search(text)) and bool(_numbers(text) - _protected(source)[0])


def lost_acronym(text: str, source: str) -> bool:
    return not source.islower() and any(acronym not in text for acronym in _ACRONYM.findall(source))


def fragile_words(source: str) -> list[str]:
    """The words that hold a number, code, symbol or acronym."""
    return [word for word in source.split() if any(_protected(word)) or _ACRONYM.search(word)]


@lru_cache(maxsize=256)
def _protected(source: str) -> tuple[Counter[str], list[str]]:
    greek_text = sum(unicodedata.name(letter, "").startswith("GREEK") for letter in source[:12]) > 2
    symbols = [
        symbol
        for symbol in _SYMBOL.findall(source)
        if not (greek_text and symbol.isalpha()) and unicodedata.category(symbol)[0] not in "MC"
    ]
    wide_punctuation = [symbol for symbol in symbols if symbol > "\u02ff" and _is_punctuation(symbol)]
    return _numbers(source), _CODE.findall(source) + [s for s in symbols if s not in wide_punctuation]


def _is_punctuation(symbol: str) -> bool:
    return unicodedata.category(symbol)[0] == "P" and symbol not in "†‡‰"


def _numbers(text: str) -> Counter[str]:
    return Counter(_NUMBER.findall(_THOUSANDS.sub("", text)))


def _loops(text: str) -> bool:
    if _STUTTER.search(text):
        return True
    words = words_of(text)
    return len(set(words)) < len(words) and any(
        words[start : start + size] * times == words[start : start + times * size]
        for size, times in ((1, 3), (2, 2), (3, 2), (4, 2))
        for start in range(len(words) - times * size + 1)
    )
