"""Looking words up in dictionaries and other term files."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from ontoloc.progress import SILENT, Observer
from ontoloc.terminology.index import Index, lookup_key


class Sense(NamedTuple):
    """One translation of a text, with what the dictionary knows about it."""

    target: str
    gloss: str = ""  # explanations, subject fields and synonyms in the source language, or the abstract
    word_class: str = ""  # "noun", "adjective", "verb" or unknown
    plural: bool = False
    marked: bool = False  # colloquial, regional, dated or figurative, in either language
    part: int = 0  # which sub-entry of its line; 0 is the headword
    parts: int = 1
    target_rank: int = 0  # its place among the synonyms in the target language
    source_rank: int = 0  # the place of the text that was looked up, among its synonyms


class Lexicon:
    """Lookups ignore case and hyphens, answer in the order of the files, and may come from any thread."""

    def __init__(self, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self.frequency = lru_cache(2**17)(self._frequency)  # most words are asked for again and again

    @classmethod
    def open(cls, paths: Iterable[Path], source: str, target: str, observer: Observer = SILENT) -> Self:
        """Each file is indexed when it is first seen, and again when it has changed."""
        return cls([Index(path, source, target, observer) for path in dict.fromkeys(paths)])

    def __bool__(self) -> bool:
        return bool(self._indexes)

    def senses(self, text: str) -> list[Sense]:
        key, senses = lookup_key(text), []
        for index in self._indexes:
            for rank, (sources, targets, context, part, parts) in index.articles("sources", key):
                synonyms = [synonym for place, (synonym, _) in enumerate(sources) if place != rank]
                gloss = "; ".join([context, *synonyms] if context else synonyms)
                for place, (target, word_class, plural, marked) in enumerate(targets):
                    grammar = word_class, bool(plural), bool(marked or sources[rank][1])
                    senses.append(Sense(target, gloss, *grammar, part, parts, place, rank))
        return senses

    def sources(self, target_text: str) -> list[str]:
        """The source texts that ``target_text`` translates."""
        key = lookup_key(target_text)
        bodies = [body for index in self._indexes for _, body in index.articles("targets", key)]
        return list(dict.fromkeys(text for sources, *_ in bodies for text, _ in sources))

    def _frequency(self, word: str) -> int:
        """How often the word occurs in the target language, examples and inflected forms included."""
        key = lookup_key(word)
        return sum([index.count(key) for index in self._indexes])
