"""Bilingual labels with their hierarchy, and the ways to split them without a leak."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from ontoloc.concepts import Pair, Role, Vocabulary
from ontoloc.evaluation.folds import fold
from ontoloc.proposals import Context, Request


@dataclass(frozen=True)
class Dataset:
    """Translations that people wrote or read.

    ``vocabulary`` describes the concept of every pair and holds no label in the target language. So
    the parts of a split share it, and a part that is left out takes all its answers with it.
    """

    vocabulary: Vocabulary
    pairs: tuple[Pair, ...]
    source: str
    target: str

    def __len__(self) -> int:
        return len(self.pairs)

    def name(self, pair: Pair) -> str:
        """The preferred label of the pair's concept, which decides where all the concept's pairs go."""
        return self.vocabulary.concepts[pair.concept].name(self.source) or pair.source

    def split(self, test_fold: int) -> tuple["Dataset", "Dataset"]:
        """The other folds, and this one."""
        return self._partition(lambda pair: fold(self.name(pair)) == test_fold)

    def hold_out(self, count: int, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """The rest, and about ``count`` pairs drawn at random. Concepts with one name stay together."""
        sizes: dict[str, int] = defaultdict(int)
        for pair in self.pairs:
            sizes[self.name(pair).casefold()] += 1
        names = sorted(sizes)
        random.Random(seed).shuffle(names)
        drawn: set[str] = set()
        for name in names:
            if count <= 0:
                break
            drawn.add(name)
            count -= sizes[name]
        return self._partition(lambda pair: self.name(pair).casefold() in drawn)

    def sample(self, count: int, seed: int = 0) -> "Dataset":
        return self.hold_out(count, seed)[1]

    def request(self, pair: Pair) -> Request:
        """What to ask of the translator to get this pair's target."""
        concept = self.vocabulary.concepts[pair.concept]
        preferred = pair.source in map(str.strip, concept.texts(self.source, Role.PREFERRED))
        return Request(pair.concept, pair.source, Role.PREFERRED if preferred else Role.SYNONYM)

    def requests(self) -> list[Request]:
        """The distinct requests. A table may give one text two translations."""
        return list(dict.fromkeys(map(self.request, self.pairs)))

    def context(self, memory: "Dataset | None" = None) -> Context:
        """What the translator may know: the hierarchy, and no translation but those of ``memory``."""
        trusted = memory.pairs if memory else ()
        taken = {pair.concept: pair.target for pair in trusted if self.request(pair).role is Role.PREFERRED}
        return Context(self.vocabulary, trusted, taken)

    def _partition(self, chosen: Callable[[Pair], bool]) -> tuple["Dataset", "Dataset"]:
        parts: tuple[list[Pair], list[Pair]] = ([], [])
        for pair in self.pairs:
            parts[chosen(pair)].append(pair)
        return replace(self, pairs=tuple(parts[0])), replace(self, pairs=tuple(parts[1]))
