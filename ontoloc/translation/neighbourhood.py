"""The concepts around a label, each with its source text and its translation so far."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ontoloc.concepts import Concept, Role, Vocabulary
from ontoloc.translation.draft import Draft
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.usage import Usage
from ontoloc.translation.words import grams, same_key, words_of

_MOST = 12  # children, and siblings under each parent
_TOPIC_LETTERS = 5  # "anatomy" and "anatomical" are one topic


class Neighbour(NamedTuple):
    text: str
    terms: frozenset[str]
    translation: str
    grams: frozenset[str]


class Neighbourhood:
    """A label that has no translation yet stands in with the model's favourite."""

    def __init__(self, drafts: Sequence[Draft], knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._labels: dict[str, list[Neighbour]] = defaultdict(list)
        self._holders: dict[str, set[str]] = defaultdict(set)
        self._topics: dict[str, frozenset[str]] = {}
        self.favourite = {draft: best[0] for draft in drafts if (best := draft.favourites())}
        self.usage = Usage(((d.text, c.text) for d, c in self.favourite.items()), knowledge.source_grammar)
        for draft, candidate in self.favourite.items():
            terms = frozenset(self.usage.terms(draft.words))
            self._labels[draft.request.concept].append(
                Neighbour(draft.text, terms, candidate.key, candidate.grams)
            )
            if draft.request.role is Role.PREFERRED:
                self._holders[candidate.key].add(same_key(draft.text))

    def around(self, draft: Draft) -> list[Neighbour]:
        """The concept's other labels, and those of its parents, children and siblings."""
        concept = self._knowledge.concept(draft.request.concept)
        iris = (concept.iri, *relatives(concept, self._knowledge.context.vocabulary))
        return [label for iri in iris for label in self._labels_of(iri) if label.text != draft.text]

    def serves_another(self, key: str, draft: Draft) -> bool:
        """Whether this wording is the model's favourite for another concept's preferred label."""
        holders = self._holders.get(key, ())
        return len(holders) > (same_key(draft.text) in holders)

    def topics(self, draft: Draft) -> frozenset[str]:
        """What the concept's texts, its relatives and its ancestors speak of, apart from the label itself."""
        vocabulary = self._knowledge.context.vocabulary
        concept = self._knowledge.concept(draft.request.concept)
        iris = [concept.iri, *relatives(concept, vocabulary)]
        for _ in range(4):
            concept = next(iter(vocabulary.parents(concept)), concept)
            iris.append(concept.iri)
        return frozenset().union(*map(self._topics_of, iris)) - topics(draft.text)

    def _labels_of(self, iri: str) -> list[Neighbour]:
        if iri not in self._labels:
            knowledge = self._knowledge
            concept = knowledge.concept(iri)
            name = concept.name(knowledge.source)
            found = knowledge.memory.label_of(concept, name) or knowledge.context.taken.get(iri)
            if name and found:
                terms = frozenset(self.usage.terms(words_of(name)))
                self._labels[iri].append(Neighbour(name, terms, same_key(found), grams(found)))
        return self._labels[iri]

    def _topics_of(self, iri: str) -> frozenset[str]:
        if iri not in self._topics:
            concept, source = self._knowledge.concept(iri), self._knowledge.source
            texts = [text for role in (Role.PREFERRED, Role.SYNONYM) for text in concept.texts(source, role)]
            self._topics[iri] = topics(" ".join(texts + concept.texts(source, Role.NOTE)[:1]))
        return self._topics[iri]


def relatives(concept: Concept, vocabulary: Vocabulary, most: int = _MOST) -> list[str]:
    """Parents, children and siblings."""
    families = (vocabulary.children.get(iri, ()) for iri in (concept.iri, *concept.parents[:3]))
    found = [*concept.parents, *(iri for family in families for iri in islice(family, most))]
    return [iri for iri in dict.fromkeys(found) if iri != concept.iri]


def topics(text: str) -> frozenset[str]:
    return frozenset(word[:_TOPIC_LETTERS].rstrip("s") for word in words_of(text) if len(word) > 3)
