"""Translations that people wrote or read: whole labels, their segments and their parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Prefix

from ontoloc.concepts import Concept, Pair
from ontoloc.translation.grammar import Grammar
from ontoloc.translation.usage import Usage
from ontoloc.translation.words import same_key, same_term, words_of

SEGMENT_BREAK = re.compile(r"([,;:] +| *[(\[]|[)\]] *| - )")
_HABIT_EXAMPLES = 8
_HABIT_SHARE = 0.9


class Memory:
    def __init__(self, pairs: Sequence[Pair], source_grammar: Grammar) -> None:
        """The earlier of two pairs comes first. One without a source only lends its label to a concept."""
        self._pairs = [pair for pair in pairs if pair.source]
        self._grammar = source_grammar
        self._whole: dict[str, list[Pair]] = {}
        self._by_concept: dict[str, Pair] = {}
        self._several: set[str] = set()  # concepts of which it is not known which label is the preferred one
        for pair in pairs:
            first = self._by_concept.setdefault(pair.concept, pair)
            if first.source and first.target != pair.target:
                self._several.add(pair.concept)
        for pair in self._pairs:
            self._whole.setdefault(same_key(pair.source), []).append(pair)
        self._parts: dict[tuple[str, bool], list[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_concept)

    def pairs_of(self, text: str) -> list[Pair]:
        pairs = self._whole.get(same_key(text), ())
        return [pair for pair in pairs if pair.source == text] or [
            p for p in pairs if same_term(p.source, text)
        ]

    def label_of(self, concept: Concept, name: str | None) -> str | None:
        """The translation of a concept's preferred label ``name``."""
        pairs = self.pairs_of(name) if name else []
        return next((pair.target for pair in pairs if pair.concept == concept.iri), None)

    def lent_to(self, concept: Concept) -> str | None:
        """The label of a concept that is mapped to this one."""
        own = self._by_concept.get(concept.iri)
        if own and not own.source:
            return own.target
        lenders = (iri for iri in concept.matches if iri in self._by_concept and iri not in self._several)
        return next((self._by_concept[iri].target for iri in lenders), None)

    def segment(self, text: str) -> str | None:
        """The usual translation of a part between commas or brackets."""
        counts = self._segments.get(same_key(text))
        return counts.most_common(1)[0][0] if counts else None

    def parts(self, word: str, *, head: bool) -> list[str]:
        """How ``word`` is written as the last part of a compound, or as the first, in lower case."""
        if (word, head) not in self._parts:
            compounds = self._compounds.get((word, head), [])
            alone = [pair.target.lower() for pair in self.pairs_of(word) if pair.target.isalpha()]
            self._parts[word, head] = list(dict.fromkeys(_shared_ends(compounds, head) + alone))[:3]
        return self._parts[word, head]

    def capital_habit(self, source: str) -> bool | None:
        """Whether translations begin with a capital when their source begins as this one does."""
        return self._habits.get(source[:1].isupper())

    @cached_property
    def targets(self) -> frozenset[str]:
        return frozenset(same_key(pair.target) for pair in self._pairs)

    @cached_property
    def usage(self) -> Usage:
        return Usage(((pair.source, pair.target) for pair in self._pairs), self._grammar)

    @cached_property
    def _segments(self) -> dict[str, Counter[str]]:
        segments: dict[str, Counter[str]] = defaultdict(Counter)
        for pair in self._pairs:
            sources, targets = SEGMENT_BREAK.split(pair.source)[::2], SEGMENT_BREAK.split(pair.target)[::2]
            if len(sources) == len(targets):
                for source, target in zip(sources, targets, strict=True):
                    if source and target:
                        segments[same_key(source)][target] += 1
        return segments

    @cached_property
    def _compounds(self) -> dict[tuple[str, bool], list[str]]:
        compounds = defaultdict(list)
        for pair in self._pairs:
            if pair.target.isalpha() and (parts := compound_parts(words_of(pair.source), self._grammar)):
                compounds[parts[0], False].append(pair.target.lower())
                compounds[parts[1], True].append(pair.target.lower())
        return compounds

    @cached_property
    def _habits(self) -> dict[bool, bool]:
        # Only phrases tell: a German noun on its own has a capital in any vocabulary.
        seen: dict[bool, list[bool]] = defaultdict(list)
        for pair in self._pairs:
            if " " in pair.target and pair.target[0].isalpha():
                seen[pair.source[:1].isupper()].append(pair.target[0].isupper())
        shares = {
            key: sum(found) / len(found) for key, found in seen.items() if len(found) >= _HABIT_EXAMPLES
        }
        return {key: share >= _HABIT_SHARE for key, share in shares.items()}


def compound_parts(words: list[str], grammar: Grammar) -> tuple[str, str] | None:
    """The modifier and the head of ``labour market policy`` or ``duration of stay``."""
    content = [word for word in words if not grammar.is_little(word)]
    if not 2 <= len(content) <= 3 or any(word in grammar.conjunctions for word in words):
        return None
    link = next((at for at, word in enumerate(words) if word in grammar.links), None)
    if link:
        return " ".join(content[link:]), " ".join(content[:link])
    return " ".join(content[:-1]), content[-1]


def _shared_ends(compounds: list[str], head: bool) -> list[str]:
    """The beginnings, or for heads the ends, that neighbours in sorted order share; the commonest first."""
    ordered = sorted({compound[::-1] if head else compound for compound in compounds})
    shared = Counter(one[: Prefix.similarity(one, other)] for one, other in pairwise(ordered))
    ends = [end for end in shared if len(end) >= 3]
    # Of two ends that cover nearly the same compounds, the longer is the word and the shorter is chance.
    cover = {end: sum(compound.startswith(end) for compound in ordered) for end in ends}
    ends.sort(key=lambda end: (-cover[end], -len(end)))
    kept: list[str] = []
    for end in ends:
        if not any(end.startswith(other) and cover[end] < 0.6 * cover[other] for other in kept):
            kept = [other for other in kept if not end.startswith(other)] + [end]
    kept.sort(key=lambda end: -cover[end])
    return [end[::-1] if head else end for end in kept[:2]]
