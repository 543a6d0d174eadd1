"""A text on its way to a translation, and its candidates."""

import math
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property

from ontoloc.proposals import Request
from ontoloc.terminology import Entry, Sense
from ontoloc.translation.shaping import Shape
from ontoloc.translation.words import folded, grams, same_key, words_of


class Origin(IntEnum):
    MODEL = auto()
    CONTEXT = auto()  # the model, reading the label after its parent or inside a narrower one
    MEMORY = auto()
    SEGMENTS = auto()  # a translation with segments from the memory
    LEXICON = auto()
    GLOSSARY = auto()  # a translation with a glossary term put into it
    COMPOUND = auto()  # built from parts
    SINGULAR = auto()
    MASKED = auto()  # the model, reading the label with its codes hidden
    SOURCE = auto()  # the label itself


class Candidate:
    __slots__ = (
        "folded",
        "grams",
        "key",
        "origins",
        "score",
        "senses",
        "text",
        "words",
    )

    def __init__(self, text: str) -> None:
        self.text = text
        self.key = same_key(text)
        self.words = words_of(text)
        self.folded = folded(text)
        self.grams = grams(text)
        self.origins: set[Origin] = set()
        self.score: float | None = None  # the model's log-probability
        self.senses: list[Sense] = []  # the lexicon's entries that give this wording for the label


@dataclass(eq=False)
class Draft:
    request: Request
    shape: Shape
    input: str  # what the model reads
    terms: list[Entry] = field(default_factory=list)  # the glossary's entries that bind this text
    candidates: dict[str, Candidate] = field(default_factory=dict)  # the sound ones, by key
    defect: str = ""  # of the first candidate that was refused

    @property
    def text(self) -> str:
        return self.shape.text

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    def add(self, text: str, origin: Origin, score: float | None = None) -> Candidate:
        """Wordings that differ only in case are one candidate, whose probability is their sum."""
        key = same_key(text)
        candidate = self.candidates.get(key) or self.candidates.setdefault(key, Candidate(text))
        candidate.origins.add(origin)
        if score is None:
            return candidate
        if candidate.score is None:
            candidate.score = score
        else:
            high, low = max(candidate.score, score), min(candidate.score, score)
            candidate.score = high + math.log1p(math.exp(low - high))
        return candidate

    def favourites(self) -> list[Candidate]:
        """The model's own candidates, the likeliest first."""
        written = [candidate for candidate in self.candidates.values() if Origin.MODEL in candidate.origins]
        return sorted(written, key=lambda candidate: -(candidate.score or 0))
