"""Translations that are visibly broken, and are therefore never written."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ontoloc.nmt.tokenizer import UNKNOWN_MARK
from ontoloc.translation.words import words_of

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"(?<=\d)[,.'\u00a0\u202f ](?=\d{3}\b)")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ROMAN = {
    tens + ones: str(10 * ten + one)
    for ten, tens in enumerate(["", "X", "XX", "XXX"])
    for one, ones in enumerate(["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"])
}
_CODE = re.compile(
    r"""https?://\S*[\w/]
      | \b(?!\d+[a-z]+\b) (?=[A-Za-z]*\d) (?=\d*[A-Za-z]) [A-Za-z\d]+\+*  # B12, Mg2+, 3D; not 19th or 1990s
      | (?<!\S)-\d                                                        # a minus sign
      | (?:(?<=\d)|(?<=\d\ )) [mkcµn](?:g|l|m|W|Hz|V)\b                   # a unit
    """,
    re.VERBOSE,
)
_ACRONYM = re.compile(r"\b[a-z]?[A-Z]{2,}(?=s?\b)")
_INDEX = re.compile(r"(?<=[^\W\d][ -])(?:[IVX]+|[A-Z])\b")  # "factor VIII", "hepatitis B"
_SYMBOL = re.compile(r"[#$%*+<=>@^|~§°±×‰†¢-¥€←-⋿©®™²³¹µ⁰-ⁿ]")
_GREEK = re.compile(r"(?<![Α-ώ])[Α-ω]{1,2}(?![Α-ώ])")
_GREEK_WORD = re.compile(r"[Ά-ώ]{3}")
_STUTTER = re.compile(r"([^\W\d]{3,}?)\1\1|([^\W\d]{7,})\w?\2|([^\W\d])\3{3}|([^\w\s])\4{3}", re.IGNORECASE)


class _Protected(NamedTuple):
    numbers: Counter[str]
    codes: list[str]
    acronyms: list[str]
    indexes: list[str]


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
    protected = _protected(source)
    if protected.numbers and (lost := protected.numbers - _numbers(text) - _numerals(text)):
        return next(iter(lost))
    if protected.indexes and (missing := _missing_indexes(text, protected)):
        # "Zweiter Weltkrieg" may spell a numeral out, but no other may take its place.
        others = set(_INDEX.findall(text)).difference(protected.indexes, _ACRONYM.findall(source))
        if others or added_number(text, source):
            return missing[0]
    plain = text.translate(_SUBSCRIPTS) if protected.codes else text
    return next((code for code in protected.codes if code not in plain), None)


def added_number(text: str, source: str) -> bool:
    if not _NUMBER.search(text):
        return False
    return bool(_numbers(text) - _protected(source).numbers - _numerals(source))


def lost_acronym(text: str, source: str) -> bool:
    """Unlike a code, an acronym or numeral may have a counterpart in the other language."""
    protected = _protected(source)
    return any(acronym not in text for acronym in protected.acronyms) or bool(
        _missing_indexes(text, protected)
    )


def fragile_words(source: str) -> list[str]:
    """The words that hold a number, code, symbol or acronym."""
    indexes = _protected(source).indexes
    return [word for word in source.split() if word.strip("(),;:") in indexes or any(_protected(word))]


@lru_cache(maxsize=2**15)
def _protected(source: str) -> _Protected:
    plain = source.translate(_SUBSCRIPTS)
    greek = [] if _GREEK_WORD.search(source) else _GREEK.findall(source)
    acronyms = [acronym for acronym in _ACRONYM.findall(source) if acronym not in _ROMAN]
    codes = _CODE.findall(plain) + _SYMBOL.findall(source) + greek
    return _Protected(_numbers(source), codes, acronyms, _INDEX.findall(source))


def _missing_indexes(text: str, protected: _Protected) -> list[str]:
    return [
        index
        for index in protected.indexes
        if not re.search(rf"\b{index}(?![A-Za-z])", text) and _ROMAN.get(index) not in _numbers(text)
    ]


def _numbers(text: str) -> Counter[str]:
    """By value: in ASCII digits, without thousands' separators, and with one decimal mark."""
    found = _NUMBER.findall(_THOUSANDS.sub("", text.translate(_SUBSCRIPTS)))
    return Counter("".join(str(unicodedata.digit(sign, ".")) for sign in number) for number in found)


def _numerals(text: str) -> Counter[str]:
    return Counter(
        _ROMAN[found] for found in re.findall(r"\b[IVX]+(?=(?:e|ème|er)?\b)", text) if found in _ROMAN
    )


def _loops(text: str) -> bool:
    if _STUTTER.search(text):
        return True
    words = words_of(text)
    return len(set(words)) < len(words) and any(
        words[start : start + size] * times == words[start : start + times * size]
        for size, times in ((1, 3), (2, 2), (3, 2), (4, 2))
        for start in range(len(words) - times * size + 1)
    )
