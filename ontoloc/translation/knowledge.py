"""All that is known for one run, apart from the model."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ontoloc.concepts import Concept
from ontoloc.proposals import Context
from ontoloc.terminology import Lexicon, Sense
from ontoloc.translation.glossary import Glossary
from ontoloc.translation.grammar import Grammar, grammar_of
from ontoloc.translation.memory import Memory
from ontoloc.translation.words import folded, same_key, words_of


@dataclass(frozen=True)
class Knowledge:
    source: str
    target: str
    context: Context
    memory: Memory
    glossary: Glossary
    lexicon: Lexicon | None
    _senses: dict[str, list[Sense]] = field(default_factory=dict, init=False)
    _renderings: dict[str, set[str]] = field(default_factory=dict, init=False)

    @cached_property
    def source_grammar(self) -> Grammar:
        return grammar_of(self.source)

    @cached_property
    def grammar(self) -> Grammar:
        """Of the target language."""
        return grammar_of(self.target)

    @cached_property
    def _branches(self) -> dict[str, set[tuple[str, ...]]]:
        """For each preferred label, the parents of each concept that has it."""
        branches: dict[str, set[tuple[str, ...]]] = {}
        for concept in self.context.vocabulary.concepts.values():
            if concept.parents and (name := concept.name(self.source)):
                branches.setdefault(same_key(name), set()).add(concept.parents)
        return branches

    @cached_property
    def in_capitals(self) -> bool:
        """Whether the vocabulary writes its labels in capitals, so that they mark no acronym."""
        names = [name for name in self._names if len(name) > 5]
        return 2 * sum(map(str.isupper, names)) > len(names)

    @cached_property
    def has_word_list(self) -> bool:
        """Whether the lexicon is so complete, for this vocabulary, that a word which it lacks stands out."""
        words = [word for name in self._names for word in words_of(name) if len(word) > 3]
        return self.lexicon is not None and sum(bool(self.senses(word)) for word in words) >= 0.8 * len(words)

    @cached_property
    def _names(self) -> list[str]:
        """Enough preferred labels to tell the vocabulary's habits."""
        concepts = islice(self.context.vocabulary.concepts.values(), 1000)
        return [name for concept in concepts if (name := concept.name(self.source))]

    def is_homograph(self, text: str) -> bool:
        """Whether concepts under different parents have this preferred label."""
        return len(self._branches.get(same_key(text), ())) > 1

    def concept(self, iri: str) -> Concept:
        return self.context.vocabulary.concepts.get(iri) or Concept(iri)

    def parent(self, iri: str) -> tuple[Concept, str] | None:
        """The first parent that has a label in the source language, with that label."""
        for parent in self.context.vocabulary.parents(self.concept(iri)):
            if name := parent.name(self.source):
                return parent, name
        return None

    def senses(self, text: str) -> list[Sense]:
        """The lexicon's entries for a text or, failing that, for its dictionary form."""
        if self.lexicon is None:
            return []
        if text not in self._senses:
            forms = (text, *self.source_grammar.bases(text))
            self._senses[text] = next(filter(None, map(self.lexicon.senses, forms)), [])
        return self._senses[text]

    def renderings(self, word: str) -> set[str]:
        """The folded stems of a source word's translations in the lexicon."""
        if word not in self._renderings:
            targets = (folded(sense.target) for sense in self.senses(word) if " " not in sense.target)
            self._renderings[word] = {self.grammar.stem(target) for target in targets if len(target) > 2}
        return self._renderings[word]

    def is_word(self, word: str) -> bool:
        """Whether the lexicon has a target word, or the parts that it is compounded of."""
        if self.lexicon is None or self.lexicon.frequency(word) or not word.isalpha():
            return True
        known, bases = self.lexicon.frequency, self.grammar.bases
        return any(map(known, bases(word))) or any(
            known(word[cut:]) and (known(word[:cut] + "e") or self.is_word(word[:cut]))
            for cut in range(3, len(word) - 2 if self.grammar.compounds and len(word) < 50 else 0)
        )
