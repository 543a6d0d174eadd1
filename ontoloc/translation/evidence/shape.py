"""How much a candidate looks like a label, and like a label for this source."""

import math
import re
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import folded

_PUNCTUATION = re.compile(r"[^\w\s'’-]")


class ShapeEvidence(NamedTuple):
    words: float  # this and the next three only where the language forms compounds
    one_word: float
    links: float
    hyphens: float
    copy: float
    unwritten_copy: float
    copied_words: float
    likeness: float  # to the source: terminologists favour cognates
    shortfall: float  # in a label of several words, where it hints at one left out
    excess: float
    punctuation: float
    repeats: float
    no_noun: float
    added_plural: float  # an inflection of a rival, though the source has none
    kept_plural: float


def shape_evidence(draft: Draft, knowledge: Knowledge) -> list[ShapeEvidence]:
    grammar = knowledge.grammar
    source, words = folded(draft.text), draft.words
    long_words = {word for word in words if len(word) > 3}
    marks = len(_PUNCTUATION.findall(source))
    repeats = len(words) - len(set(words))
    plural = _is_plural(draft, knowledge)
    spellings = {candidate.folded for candidate in draft.candidates.values()}
    compounds = grammar.compounds
    rows = []
    for candidate in draft.candidates.values():
        own = candidate.words
        ratio = math.log((len(candidate.text) + 4) / (len(source) + 4))
        inflected = not spellings.isdisjoint(grammar.bases(candidate.folded))
        rows.append(
            ShapeEvidence(
                words=compounds and math.log(len(own) / max(len(words), 1)),
                one_word=compounds and len(own) == 1,
                links=compounds and not grammar.links.isdisjoint(own),
                hyphens=compounds and candidate.text.count("-") > source.count("-"),
                copy=candidate.folded == source,
                unwritten_copy=candidate.origins == {Origin.SOURCE},
                copied_words=len(long_words.intersection(own)) / len(own) if len(words) > 1 else 0,
                likeness=Indel.normalized_similarity(candidate.folded, source),
                shortfall=max(-ratio, 0) * (len(words) > 1),
                excess=max(ratio, 0),
                punctuation=min(abs(len(_PUNCTUATION.findall(candidate.text)) - marks), 2),
                repeats=len(own) - len(set(own)) > repeats,
                no_noun=grammar.capital_nouns and candidate.text.islower(),
                added_plural=inflected and not plural,
                kept_plural=inflected and plural,
            )
        )
    return rows


def _is_plural(draft: Draft, knowledge: Knowledge) -> bool:
    """Whether the head of the source is inflected: its last word, or the one before "of"."""
    grammar = knowledge.source_grammar
    link = next((at for at, word in enumerate(draft.words) if word in grammar.links), 0)
    head = draft.words[link - 1] if draft.words else ""
    return bool(grammar.bases(head)) and not head.endswith(("ss", "us", "is", "ics"))
