"""Labels made from identifiers such as ``hasTopping``."""

import re
from urllib.parse import unquote

from ontoloc.ontology.names import split

_CHUNK = re.compile(r"[^\W\d_]+|\d+")
_WORD = re.compile(r"U+(?!l)|U?l+")  # over a string of letter cases


def derive_label(iri: str) -> str | None:
    """The local name as words, or None when it is opaque."""
    words = [word for chunk in _CHUNK.findall(unquote(split(iri)[1])) for word in _split_case(chunk)]
    real = sum(word.isalpha() and len(word) >= 3 for word in words)
    numbers = [word for word in words if word.isdigit()]
    if not real or (numbers and (real < 2 or len(numbers) > 1 or len(numbers[0]) > 2)):
        return None
    return " ".join([words[0], *(word.lower() if word[1:].islower() else word for word in words[1:])])


def _split_case(chunk: str) -> list[str]:
    cases = "".join("U" if letter.isupper() else "l" for letter in chunk)
    return [chunk[match.start() : match.end()] for match in _WORD.finditer(cases)]
