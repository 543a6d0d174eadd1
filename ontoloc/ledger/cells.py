"""Spelling text in cells so that it survives a spreadsheet and never runs as a formula."""

import re
from collections.abc import Iterable
from unicodedata import is_normalized
from urllib.parse import unquote

_FORMULA = re.compile(r"'*[ \t\r\n]*[=+\-@]")
_TRUTH = "true|false|wahr|falsch|vrai|faux|verdadero|falso"
_MONTHS = "jan|ene|f[eé][bv]|m[aä]r|mrz|a[bpv]r|ma[iy]|ju[inl]|aug|a[go][oû]|sep|o[ck]t|nov|d[eéi][cz]"
_MONTH = rf"(?:{_MONTHS})[a-z]*\.?"
_DATE = rf"\d*[ ./-]*{_MONTH}[ ./-]*\d[\d ,./-]*|\d+[ ./-]*{_MONTH}"
_SHORT_MONTH = rf"(?:{_MONTHS})[a-z]?\.?"
_WRITTEN_DATE = rf"\d\d?[ ./-]+{_SHORT_MONTH}(?:[ ./-]+\d+)?|{_SHORT_MONTH}[ ./-]+\d\d"
_LONGEST_VALUE = 40
# What a spreadsheet takes for a number, date or truth value, and what it writes in its place.
_VALUE = re.compile(rf"[\W\d]*\d[\W\d]*(?:e[+-]?\d+|[ap]m)?|{_TRUTH}|{_DATE}", re.IGNORECASE)
_REFORMATTED = re.compile(
    rf"(?i:{_WRITTEN_DATE})|\d+([-./])\d+\1\d+|\d+:\d\d[\d: APM]*|[\d.,]+E[+-]\d+|\d{{5}}|{_TRUTH.upper()}"
)
_NUMBER = re.compile(r"-?[\d.,]+ ?%?")
_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A|Err:\d+")
_UNSTEADY = re.compile(r"""^[\s'"=+\-@#]|\s$|[\x00-\x1f\x7f]""")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_PICTURES = {chr(code): chr(0x2400 + code) for code in range(32)} | {"\x7f": "␡"}
_PROTECTED = re.compile(r"[\x00-\x1f\x7f%|]")


def visible(text: str) -> str:
    """With symbols in place of the control characters that would make a file count as binary."""
    return _CONTROL.sub(lambda match: _PICTURES[match[0]], text)


def guard(text: str) -> str:
    """For Babelon's columns, which other tools read too: only what would run gets an apostrophe."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def is_converted(text: str, cell: str) -> bool:
    """Whether ``cell`` is what a spreadsheet makes of ``text``: 7 of 007, or 01-Feb of 1-2."""
    if not _is_value(text):
        return _ERROR.fullmatch(cell) is not None
    same_number = re.sub(r"[^1-9]", "", cell) == re.sub(r"[^1-9]", "", text) and _NUMBER.fullmatch(cell)
    return bool(same_number or _REFORMATTED.fullmatch(cell))


def _is_value(text: str) -> bool:
    return len(text) <= _LONGEST_VALUE and _VALUE.fullmatch(text) is not None


def is_fragile(text: str) -> bool:
    """Whether a spreadsheet, an editor or git's line-end conversion might change the text."""
    return _UNSTEADY.search(text) is not None or _is_value(text) or not is_normalized("NFC", text)


def seal(text: str) -> str:
    """For ontoloc's own columns: fragile text goes between apostrophes, with control characters escaped."""
    if not text or not ("|" in text or is_fragile(text)):
        return text
    return "'" + _PROTECTED.sub(lambda match: f"%{ord(match[0]):02X}", text) + "'"


def unseal(cell: str) -> str:
    cell = cell.strip()
    return unquote(cell[1:-1]) if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


def seal_all(texts: Iterable[str]) -> str:
    return " | ".join(map(seal, texts))


def unseal_all(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(unseal, cell.split("|")))) if cell else ()
