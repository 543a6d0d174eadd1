"""A generic parallel corpus, read afresh for every pass and never held in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ontoloc.concepts import Pair
from ontoloc.errors import InputError
from ontoloc.languages import primary
from ontoloc.tables import open_text
from ontoloc.terminology import Kind, read_terms

LONGEST = 500  # characters a side, which keeps a sentence within a model's 512 positions


@dataclass(frozen=True)
class Corpus:
    paths: Sequence[Path]  # tables, TMX files, and line-aligned files such as news.en with news.de
    source: str
    target: str

    def files(self) -> list[Path]:
        """Of line-aligned files, both, though naming one is enough."""
        return [path for part in self._parts() for path in part]

    def __iter__(self) -> Iterator[Pair]:
        for part in self._parts():
            for sides in self._read(part):
                source, target = (" ".join(side.replace("\0", " ").split()) for side in sides)
                if 0 < len(source) <= LONGEST and 0 < len(target) <= LONGEST:
                    yield Pair(source, target)

    def _parts(self) -> list[tuple[Path, ...]]:
        return list(dict.fromkeys(map(self._with_partner, self.paths)))

    def _with_partner(self, path: Path) -> tuple[Path, ...]:
        for endings in (self.source, self.target), (primary(self.source), primary(self.target)):
            if path.suffix[1:] in endings:
                return tuple(path.with_suffix(f".{ending}") for ending in endings)
        return (path,)

    def _read(self, part: tuple[Path, ...]) -> Iterator[tuple[str, str]]:
        if len(part) == 1:
            entries = read_terms(part[0], self.source, self.target)
            yield from ((entry.source, entry.target) for entry in entries if entry.kind is Kind.TERM)
            return
        for sides in zip_longest(_lines(part[0], self.source), _lines(part[1], self.target)):
            if None not in sides:
                yield sides
            elif (sides[0] or sides[1]).strip():  # empty lines at the end of one file are harmless
                shorter, longer = part if sides[0] is None else reversed(part)
                raise InputError(shorter, f"has fewer lines than {longer.name}, so the two are not aligned")


def _lines(path: Path, language: str) -> Iterator[str]:
    with open_text(path, [language]) as text:
        yield from text
