"""How each source word tends to be rendered in a set of translations."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ontoloc.translation.grammar import Grammar
from ontoloc.translation.words import grams, words_of

_SAMPLE = 60  # translations a word: more would change the shares little


class Usage:
    """Needs no alignment: the letter runs that recur wherever a word occurs are its rendering."""

    def __init__(self, pairs: Iterable[tuple[str, str]], grammar: Grammar) -> None:
        self._grammar = grammar
        self._targets: dict[str, list[str]] = defaultdict(list)
        for source, target in pairs:
            for word in self.terms(words_of(source)):
                if len(targets := self._targets[word]) < _SAMPLE:
                    targets.append(target)
        self._grams: dict[str, frozenset[str]] = {}
        self._profiles: dict[str, dict[str, int]] = {}

    def terms(self, words: list[str]) -> list[str]:
        """The stems of the words that carry meaning."""
        return list(dict.fromkeys(map(self._grammar.stem, self._grammar.content(words))))

    def rendering(self, term: str, apart_from: str | None = None) -> dict[str, float]:
        """The letter runs that recur in the term's translations, each with the share that has it.

        ``apart_from`` is a translation that must not count, because it is the one being judged.
        """
        targets = self._targets.get(term, ())
        counted = apart_from is not None and apart_from in targets
        own = self._grams_of(apart_from) if counted and apart_from else frozenset()
        total = len(targets) - counted
        if total < 2:
            return {}
        return {
            gram: (count - (gram in own)) / (total + 1)
            for gram, count in self._profile(term).items()
            if count - (gram in own) >= 2
        }

    def _profile(self, term: str) -> dict[str, int]:
        if term not in self._profiles:
            targets = self._targets[term]
            counts = Counter(gram for target in targets for gram in self._grams_of(target))
            least = max(2, len(targets) // 7)
            self._profiles[term] = {gram: count for gram, count in counts.items() if count >= least}
        return self._profiles[term]

    def _grams_of(self, target: str) -> frozenset[str]:
        if target not in self._grams:
            self._grams[target] = grams(target)
        return self._grams[target]


def support(renderings: list[dict[str, float]], candidate: frozenset[str]) -> float:
    """How far a candidate renders the terms as usual: for each term, the share of its commonest run."""
    return sum(
        max((rendering[gram] for gram in rendering.keys() & candidate), default=0) for rendering in renderings
    )
