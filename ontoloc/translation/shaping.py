"""Labels are not sentences: what is taken off a label before the model reads it, and put back after."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import WORD, capitalised

# "B.01.02  ", "1.2 ", "A00-A09: " or "3) ". A bare number ("11 pairs", "19. Jahrhundert") is wording.
_NOTATION = re.compile(
    r"""(?: [A-Z]{1,3}[.-]?\d+(?:[.-][A-Z]{0,2}\d+)+\.? \s+
          | \d+(?:\.\d+)+\.? \s+ (?=[A-Z])
          | [A-Z]{0,3}\.?\d+ (?:[):]\s+ | \s+[-–]\s+)
          | [A-Z\d][A-Z\d.]{0,5} \s{2,}
        ) (?=[^\W\d])""",
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"(?!Ma?c[A-Z])[^\W\d_]{2}\w*")
_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z]\w)|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


class Shape(NamedTuple):
    text: str  # what is translated
    original: str  # the same, as the label spells it
    notation: str = ""
    all_caps: bool = False

    def restore(self, translation: str) -> str:
        if self.text != self.original and translation.lower() == self.text.lower():
            return self.notation + self.original  # a name, such as "PubMed"
        return self.notation + (translation.upper() if self.all_caps else translation)


def shape_of(label: str, knowledge: Knowledge, count_pieces: Callable[[str], int]) -> Shape:
    """``count_pieces`` is the model's tokenizer, which spells a familiar word with fewer pieces."""
    label = label.strip()
    notation = match.group() if (match := _NOTATION.match(label)) else ""
    text = original = " ".join(label[len(notation) :].split())
    if _IDENTIFIER.fullmatch(text) and _JOINT.search(text) and count_pieces(text) > 1:
        text = _split_identifier(text)
    if not text.isupper() or (len(text) <= 4 and not knowledge.in_capitals):
        return Shape(text, original, notation)

    def lower_unless_acronym(found: re.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        if not word.isalpha() or len(word) == 1:
            return word
        if len(word) > 6 or knowledge.source_grammar.is_little(lower):
            return lower
        pieces = count_pieces(lower)
        return (
            lower
            if len(word) > 2 and pieces < count_pieces(word) and (len(word) > 3 or pieces == 1)
            else word
        )

    lowered = WORD.sub(lower_unless_acronym, text)
    return Shape(lowered, original, notation, lowered != text)


def _split_identifier(identifier: str) -> str:
    words = [word.lower() if word.istitle() else word for word in _JOINT.split(identifier) if word]
    return capitalised(" ".join(words)) if identifier[0].isupper() else " ".join(words)
