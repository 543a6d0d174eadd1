"""Labels are not sentences: what is taken off a label before the model reads it, and put back after."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ontoloc.translation.words import WORD, capitalised

# "B.01.02  ", "1.2 ", "A00-A09: " or "3) ". A bare number ("11 pairs of ribs") is part of the wording.
_NOTATION = re.compile(
    r"""(?: [A-Z]{1,3}[.-]?\d+(?:[.-][A-Z]{0,2}\d+)+\.? \s+
          | \d+(?:\.\d+)+\.? \s+ (?=[A-Z])
          | [A-Z]{0,3}\.?\d+ (?:[.):]\s+ | \s+[-–]\s+)
          | [A-Z\d][A-Z\d.]{0,5} \s{2,}
        ) (?=[^\W\d])""",
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"[^\W\d_]{2}\w*")
_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_SENTENCE_END = re.compile(
    r"(?:(?<=[^\W\d_]{3}[.!?])|(?<=[\d)\]\"”][.!?])|(?<=[。！？]))\s+(?![a-z])|\s*\n\s*\n\s*"
)


class Shape(NamedTuple):
    text: str  # what is translated
    notation: str = ""
    all_caps: bool = False

    def restore(self, translation: str) -> str:
        return self.notation + (translation.upper() if self.all_caps else translation)


def shape_of(label: str, count_pieces: Callable[[str], int]) -> Shape:
    """``count_pieces`` is the model's tokenizer, which spells a familiar word with fewer pieces."""
    label = label.strip()
    notation = match.group() if (match := _NOTATION.match(label)) else ""
    text = " ".join(label[len(notation) :].split())
    if _IDENTIFIER.fullmatch(text) and _JOINT.search(text) and count_pieces(text) > 1:
        text = _split_identifier(text)
    if text.isupper():
        lowered = WORD.sub(lambda word: _lower_unless_acronym(word.group(), text, count_pieces), text)
        return Shape(lowered, notation, lowered != text)
    return Shape(text, notation)


def sentences(note: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(note.strip()) if sentence]


def _split_identifier(identifier: str) -> str:
    words = [word.lower() if word.istitle() else word for word in _JOINT.split(identifier) if word]
    return capitalised(" ".join(words)) if identifier[0].isupper() else " ".join(words)


def _lower_unless_acronym(word: str, label: str, count_pieces: Callable[[str], int]) -> str:
    if not word.isalpha():
        return word
    lower, upper = count_pieces(word.lower()), count_pieces(word)
    among_words = word != label and len(word) > 1
    if lower < upper and (len(word) > 3 or lower == 1):
        return word.lower()
    return word.lower() if len(word) > 6 or (among_words and lower == 1) else word
