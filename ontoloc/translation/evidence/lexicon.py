"""What the lexicon says of a candidate, and of its words."""

import math
from typing import NamedTuple

from ontoloc.terminology import Lexicon
from ontoloc.translation.draft import Draft
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import words_of


class LexiconEvidence(NamedTuple):
    entry: float  # the lexicon gives it for the whole label
    phrase_entry: float  # and the label has several words, so few senses
    entry_share: float
    entries: float
    noun: float
    other_word_class: float
    marked: float
    plural_entry: float
    target_rank: float
    source_rank: float
    article_size: float
    frequency: float
    listed: float  # it is an entry, for whatever source
    listed_alike: float  # for a source with words of this one
    known_words: float
    unknown_words: float  # not even as a compound
    covered: float  # the share of the source's words that have one of their translations in it


def lexicon_evidence(draft: Draft, knowledge: Knowledge, lexicon: Lexicon) -> list[LexiconEvidence]:
    source_grammar = knowledge.source_grammar
    content = source_grammar.content(draft.words)
    stems = {source_grammar.stem(word) for word in content}
    translations = [found for word in content if (found := knowledge.renderings(word))]
    rivals = sum(bool(candidate.senses) for candidate in draft.candidates.values())
    rows = []
    for candidate in draft.candidates.values():
        senses = candidate.senses
        words = [word for word in candidate.words if len(word) > 3] or candidate.words
        counts = [lexicon.frequency(word) for word in words]
        sources = lexicon.sources(candidate.text) if all(counts) else []
        alike = (len(stems.intersection(map(source_grammar.stem, words_of(text)))) for text in sources)
        unknown = [word for word, count in zip(words, counts, strict=True) if not count]
        rows.append(
            LexiconEvidence(
                entry=bool(senses),
                phrase_entry=bool(senses) and len(content) > 1,
                entry_share=1 / rivals if senses else 0,
                entries=math.log(len(senses) or 1),
                noun=any(sense.word_class == "noun" for sense in senses),
                other_word_class=bool(senses) and all(s.word_class in ("verb", "adjective") for s in senses),
                marked=bool(senses) and all(sense.marked for sense in senses),
                plural_entry=bool(senses) and all(sense.plural for sense in senses),
                target_rank=math.log1p(min((sense.target_rank for sense in senses), default=0)),
                source_rank=math.log1p(min((sense.source_rank for sense in senses), default=0)),
                article_size=math.log(max((sense.parts for sense in senses), default=1)),
                frequency=math.log1p(counts[0]) / 2 if len(candidate.words) == 1 else 0,
                listed=bool(sources),
                listed_alike=max(alike, default=0) / max(len(stems), 1),
                known_words=1 - len(unknown) / len(words),
                unknown_words=min(sum(not knowledge.is_word(word) for word in unknown), 2),
                covered=sum(any(stem in candidate.folded for stem in found) for found in translations)
                / max(len(translations), 1),
            )
        )
    return rows
