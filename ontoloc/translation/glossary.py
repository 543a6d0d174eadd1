"""Binding terms: finding them in a source, and telling whether a translation follows them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ontoloc.terminology import Entry, Kind
from ontoloc.translation.grammar import Grammar
from ontoloc.translation.words import WORD, folded, same_key, same_term, words_of

_MARK = re.compile(r"[^\w\s'’.-]")


class Glossary:
    def __init__(self, entries: Iterable[Entry], source_grammar: Grammar, target_grammar: Grammar) -> None:
        self._source_grammar = source_grammar
        self._target_grammar = target_grammar
        self._by_words: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        self._always: list[Entry] = []  # forbidden whatever the source
        for entry in entries:
            if entry.kind is Kind.KEEP:
                entry = entry._replace(target=entry.source)
            if words := tuple(words_of(entry.source)):
                self._by_words[words].append(entry)
            elif entry.kind is Kind.FORBIDDEN:
                self._always.append(entry)
        self._longest = max(map(len, self._by_words), default=0)

    def whole(self, text: str) -> list[Entry]:
        """The entries that prescribe a wording for just this text."""
        entries = self._by_words.get(tuple(words_of(text)), []) if self._longest else []
        return [
            entry
            for entry in sorted(entries, key=lambda entry: entry.source != text)
            if entry.kind is not Kind.FORBIDDEN
            and same_key(entry.source) == same_key(text)
            and same_term(entry.source, text)
            and not _is_another_word(entry, text)
        ]

    def inside(self, text: str) -> list[Entry]:
        """The entries that bind ``text``, with their sources as it spells them. The longest term wins."""
        found = list(self._always)
        tokens = list(WORD.finditer(text)) if self._longest else []
        free = set(range(len(tokens)))
        for size in range(min(self._longest, len(tokens)), 0, -1):
            for start in range(len(tokens) - size + 1):
                span = tokens[start : start + size]
                spelled = text[span[0].start() : span[-1].end()]
                entries = self._entries(spelled, text[span[0].start() :])
                binding = [entry for entry in entries if entry.kind is not Kind.FORBIDDEN]
                found += [entry for entry in entries if entry.kind is Kind.FORBIDDEN]
                if binding and free.issuperset(range(start, start + size)):
                    free.difference_update(range(start, start + size))
                    found += [e if e.source in text else e._replace(source=spelled) for e in binding]
        return found

    def breaches(self, translation: str, terms: list[Entry]) -> int:
        """How many of the terms are not followed. Any one of a term's equivalents will do."""
        followed: dict[str, bool] = defaultdict(bool)
        prescribed = [term.target for term in terms if term.kind is not Kind.FORBIDDEN]
        forbidden = 0
        for term in terms:
            if term.kind is Kind.KEEP:
                followed[term.source] |= term.target in translation
            elif term.kind is Kind.TERM:
                followed[term.source] |= self.uses(translation, term.target)
            elif self._has_forbidden(translation, term.target) and not any(
                self.uses(t, term.target) for t in prescribed
            ):
                forbidden += 1
        return forbidden + sum(not used for used in followed.values())

    def uses(self, translation: str, term: str) -> bool:
        """Whether every word of ``term`` is there, inflected or inside a compound."""
        text = folded(translation)
        words = words_of(term)
        words = [word for word in words if not self._target_grammar.is_little(word)] or words
        return all(re.search(self.pattern(folded(word)), text) for word in words)

    def pattern(self, word: str) -> str:
        """A regular expression for the forms of a target word."""
        grammar = self._target_grammar
        stem = re.escape(grammar.stem(word))
        endings = "|".join(ending for inflection in grammar.inflections for ending in inflection)
        if not word[0].isascii() and word[0].lower() == word[0].upper():
            return stem  # a script without case may also be without spaces
        if not grammar.compounds:
            return rf"\b{stem}\w{{0,3}}\b"
        # A short stem in the middle of a word is there by chance.
        return stem if len(stem) > 4 else rf"(?:\b{stem}|{stem}(?:{endings})\b)"

    def _has_forbidden(self, translation: str, term: str) -> bool:
        """A short term is only forbidden as a word: "Rasse" is not in "Terrasse"."""
        if len(term) > 5:
            return self.uses(translation, term)
        word = folded(term)
        forms = (
            form for own in words_of(folded(translation)) for form in (own, *self._target_grammar.bases(own))
        )
        return word in forms or (not word.isalpha() and self.uses(translation, term))

    def _entries(self, spelled: str, onwards: str) -> list[Entry]:
        """``onwards`` is the text from the beginning of ``spelled`` on."""
        *first, last = words_of(spelled) or [""]
        for form in (last, *self._source_grammar.bases(last)):
            entries = [
                entry
                for entry in self._by_words.get((*first, form), ())
                if onwards.startswith(entry.source)
                # "C++" is not "C", and "labour, market" is not "labour market".
                or not (_MARK.search(entry.source + spelled) or _is_another_word(entry, spelled))
            ]
            if entries:
                return entries
        return []


def _is_another_word(entry: Entry, spelled: str) -> bool:
    """The acronym IT is not "it", and the name Apple is not "apple"."""
    if entry.source.isupper():
        return len(entry.source) <= 5 and not spelled.startswith(entry.source)
    return entry.kind is Kind.KEEP and entry.source.istitle() and " " not in spelled and spelled.islower()
