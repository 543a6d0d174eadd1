"""Glossary terms inside longer labels (Arčan's constraint mode).

Two routes give wordings that have the term, and the model's score then picks the inflection: the model reads
the label with the term already in the target language, and the term replaces the model's own word for it.
"""

import re
from collections.abc import Iterator, Mapping

from ontoloc.nmt.decoder import Hypothesis
from ontoloc.terminology import Entry, Kind
from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.grammar import Grammar
from ontoloc.translation.intake import Intake
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.sources.compounds import closed_up
from ontoloc.translation.words import capitalised, decapitalised, words_of

_MOST = 36  # wordings for the model to score


def glossary_inputs(draft: Draft, knowledge: Knowledge) -> list[str]:
    """The label with its terms put in, and each term on its own. Nothing where the model obeys anyway."""
    terms = _prescribed(draft)
    best = draft.favourites()[:1]
    if not terms or (best and not knowledge.glossary.breaches(best[0].text, draft.terms)):
        return []
    wordings = {term.source: term.target for term in terms}
    pattern = "|".join(map(re.escape, sorted(wordings, key=len, reverse=True)))
    return [re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda term: wordings[term[0]], draft.text), *wordings]


def offer_with_terms(
    draft: Draft, inputs: list[str], readings: Mapping[str, list[Hypothesis]], intake: Intake
) -> None:
    glossary, grammar = intake.knowledge.glossary, intake.knowledge.grammar
    mixed, *terms = inputs
    own_words = {text: [intake.mend(one.text, text) for one in readings[text]] for text in terms}
    texts = [candidate.text for candidate in draft.favourites()[:3]]
    # Given two languages at once, the model likes to copy words that it would otherwise translate.
    translated = set(words_of(mixed)).intersection(draft.words).difference(*map(words_of, texts[:1]))
    read = [intake.mend(one.text, draft.text) for one in readings[mixed] if one.finished]
    texts += [text for text in read if translated.isdisjoint(words_of(text))] or read
    for term in _prescribed(draft):
        changed = []
        for text in texts:
            if glossary.uses(text, term.target):
                changed += [text, *_with_adjective_inflected(text, term.target, grammar)]
            else:
                for one in _replaced(text, [*own_words[term.source], term.source], term.target, grammar):
                    changed += [one, *_with_adjective_inflected(one, term.target, grammar)]
        texts = list(dict.fromkeys(changed))[:_MOST]
    for text in texts:
        intake.offer(draft, closed_up(text, grammar), Origin.GLOSSARY)


def _prescribed(draft: Draft) -> list[Entry]:
    """Each term with its first equivalent."""
    return list({term.source: term for term in reversed(draft.terms) if term.kind is Kind.TERM}.values())


def _with_adjective_inflected(text: str, term: str, grammar: Grammar) -> list[str]:
    """A term such as ``junger Mensch`` in the middle of a label, with each ending of its adjective."""
    adjective, _, noun = term.partition(" ")
    before, found, after = text.partition(f" {term}")
    if not (noun and found and adjective.endswith(grammar.adjective_endings)):
        return []
    stem = adjective[: adjective.rindex("e")]
    return [f"{before} {stem.lower()}{ending} {noun}{after}" for ending in grammar.adjective_endings]


def _replaced(text: str, own_words: list[str], term: str, grammar: Grammar) -> Iterator[str]:
    """``text`` with ``term`` in place of the first of ``own_words`` that it has, in each plausible form."""
    endings = sorted(
        {"", *(ending for ending, base in grammar.inflections if not base)}, key=lambda e: (-len(e), e)
    )
    for own in own_words:
        stems = [re.escape(grammar.stem(word)) + f"(?:{'|'.join(endings)})" for word in own.split()]
        edge = "" if grammar.compounds and len(own) > 3 else r"\b"
        if len(own) > 2 and (found := re.search(edge + " ".join(stems) + edge, text, re.IGNORECASE)):
            break
    else:
        return
    before, after = text[: found.start()], text[found.end() :]
    if (before[-1:].isalpha() or after[:1].isalpha()) and " " in term:
        return  # a phrase cannot be part of a compound
    if before[-1:].isalpha():
        term = decapitalised(term) if term[1:].islower() else f"-{term}"
    elif not before and text[0].isupper():
        term = capitalised(term)
    if not after[:1].isalpha():
        inflected = bool(before) and not before[-1].isalpha()  # a label's first noun is in the base form
        forms = [
            term + ending for ending in reversed(endings) if inflected or ending in ("", "s", "e", "en", "n")
        ]
    elif term.isupper():
        forms, after = [f"{term}-"], capitalised(after)
    else:
        forms = [f"{term}s"] if term.endswith(grammar.linking_s) else [term, f"{term}s", f"{term}n"]
    yield from (before + form + after for form in forms)
