"""METEOR (Banerjee and Lavie, 2005) with the two matching stages that need no download.

Words match when they are equal, and then when their Snowball stems are. There is no synonym or paraphrase
stage, so scores are lower than those of the Java program and cannot be compared with them.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache

import snowballstemmer

from ontoloc.languages import primary

_STEMMERS = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian",
    "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "ne": "nepali",
    "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sr": "serbian", "st": "sesotho", "sv": "swedish", "ta": "tamil", "tr": "turkish", "uk": "ukrainian",
    "yi": "yiddish",
}  # fmt: skip
_WORD = re.compile(r"\w+|[^\w\s]")


@cache
def stages(language: str) -> dict[str, Callable[[str], str]]:
    """The matching stages for a language, each with the form in which it compares words."""
    if name := _STEMMERS.get(primary(language)):
        return {"exact": str, "stem": cache(snowballstemmer.stemmer(name).stemWord)}
    return {"exact": str}


def count(hypothesis: str, reference: str, language: str) -> tuple[int, int, int, int]:
    """Matched words, words in the hypothesis, words in the reference, and runs of adjacent matches."""
    ours, theirs = _WORD.findall(hypothesis.lower()), _WORD.findall(reference.lower())
    links: dict[int, int] = {}
    for form in stages(language).values():
        for position, word in enumerate(ours):
            free = [
                i for i, other in enumerate(theirs) if form(other) == form(word) and i not in links.values()
            ]
            if free and position not in links:
                following = links.get(position - 1, -1) + 1
                links[position] = following if following in free else free[0]
    chunks = sum(links.get(position - 1) != i - 1 for position, i in links.items())
    # As in METEOR 1.5, a label matched whole is not fragmented. Otherwise one right word would score 50.
    whole = chunks == 1 and len(links) == len(ours) == len(theirs)
    return len(links), len(ours), len(theirs), 0 if whole else chunks


def from_totals(totals: Sequence[float]) -> float:
    """The score, 0 to 100, from the sums of ``count`` over all labels."""
    matched, ours, theirs, chunks = totals
    if not matched:
        return 0.0
    mean = 10 * matched / (ours + 9 * theirs)  # harmonic; recall weighs nine times as much as precision
    return 100 * mean * (1 - 0.5 * (chunks / matched) ** 3)
