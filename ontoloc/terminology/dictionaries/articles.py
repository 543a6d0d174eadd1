"""A dictionary's unit: wordings in two languages that share one meaning."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from langcodes import standardize_tag, tag_is_valid

from ontoloc.languages import primary
from ontoloc.terminology.entries import Entry, require_languages


class Form(NamedTuple):
    text: str
    word_class: str = ""
    plural: bool = False
    marked: bool = False
    variants: Sequence[str] = ()  # other spellings under which it is found


class Article(NamedTuple):
    sources: Sequence[Form]
    targets: Sequence[Form]
    gloss: str = ""  # in the source language, or neutral
    part: int = 0
    parts: int = 1
    running_text: str = ""  # everything in the target language, examples too; its words are counted

    def entries(self) -> Iterator[Entry]:
        for source in self.sources:
            for target in self.targets:
                yield Entry(source.text, target.text, gloss=self.gloss)


def languages_in_name(path: Path) -> list[str]:
    """The two languages in a name such as ``de-en.txt`` or ``freedict-eng-deu.index``, if it has them."""
    codes = path.name.partition(".")[0].replace("_", "-").split("-")
    tags = [standardize_tag(code) if code.isalpha() and tag_is_valid(code) else "" for code in codes]
    pairs = ([first, second] for first, second in pairwise(tags))
    return next((pair for pair in pairs if len(pair[0]) == len(pair[1]) == 2), [])


def is_reversed(path: Path, languages: Sequence[str], source: str, target: str) -> bool:
    """Whether a dictionary in ``languages`` has the target language first."""
    require_languages(path, languages, (source, target))
    return languages[0] == primary(target)
