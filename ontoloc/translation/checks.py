"""Reasons to look twice at a translation. ``ontoloc.proposals`` has the sentence for each."""

from ontoloc.proposals import Flag
from ontoloc.terminology import Entry, Kind
from ontoloc.translation import soundness
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.usage import Usage
from ontoloc.translation.words import grams, same_key, words_of

_BRACKETS = ("()", "[]", "{}")
_USUAL_SHARE = 0.7  # of a term's other translations, for its rendering to count as the rule


def flags_of(text: str, source: str, terms: list[Entry], knowledge: Knowledge, usage: Usage) -> list[Flag]:
    kept = [term.target for term in terms if term.kind is Kind.KEEP]
    source_words = words_of(source)
    ratio = (len(text) + 10) / (len(source) + 10)
    found = {
        Flag.SAME_AS_SOURCE: same_key(text) == same_key(source) and source not in kept,
        Flag.CHANGED_CODE: soundness.lost_code(text, source)
        or soundness.added_number(text, source)
        or soundness.lost_acronym(text, source),
        Flag.GLOSSARY: terms and knowledge.glossary.breaches(text, terms),
        Flag.INCONSISTENT: _departs_from_usage(text, source_words, usage),
        Flag.ODD_LENGTH: not 0.55 < ratio < 1.9 and _same_script(text, source),
        Flag.BRACKETS: any(_surplus(text, pair) not in (0, _surplus(source, pair)) for pair in _BRACKETS),
        Flag.UNKNOWN_WORD: knowledge.has_word_list
        and not all(
            len(word) < 4 or word in source_words or knowledge.is_word(word) for word in words_of(text)
        ),
    }
    return [flag for flag, raised in found.items() if raised]


def _departs_from_usage(text: str, source_words: list[str], usage: Usage) -> bool:
    for term in usage.terms(source_words):
        rendering = usage.rendering(term, apart_from=text)
        if max(rendering.values(), default=0) >= _USUAL_SHARE and rendering.keys().isdisjoint(grams(text)):
            return True
    return False


def _surplus(text: str, pair: str) -> int:
    return text.count(pair[0]) - text.count(pair[1])


def _same_script(text: str, source: str) -> bool:
    """Lengths only compare between alphabets: Chinese needs a third of the characters."""
    return (max(text) > "\u2e7f") == (max(source) > "\u2e7f")
