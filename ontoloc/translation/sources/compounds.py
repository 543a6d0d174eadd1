"""Compounds, which terminologists prefer to the phrases that a sentence model writes."""

from collections.abc import Iterator

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.grammar import Grammar
from ontoloc.translation.intake import Intake
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.memory import compound_parts
from ontoloc.translation.sources.lexicon import likeliest
from ontoloc.translation.words import capitalised

_SENSES = 6


def offer_compounds(draft: Draft, intake: Intake) -> None:
    knowledge = intake.knowledge
    grammar = knowledge.grammar
    parts = compound_parts(draft.words, knowledge.source_grammar) if grammar.compounds else None
    if parts is None or not draft.text.replace(" ", "").replace("-", "").isalpha():
        return
    phrases = [split for c in draft.favourites() if (split := _phrase_parts(c.text, grammar))]
    compounds = [_joined(modifier, head, grammar) for modifier, head in phrases[:1]]
    modifiers = knowledge.memory.parts(parts[0], head=False)
    heads = knowledge.memory.parts(parts[1], head=True)
    compounds += [_joined(modifier, head, grammar) for modifier in modifiers[:2] for head in heads[:2]][:3]
    compounds += _attested(parts, [*modifiers, *(one for one, _ in phrases)], heads, knowledge)
    for compound in dict.fromkeys(compounds):
        intake.offer(draft, capitalised(compound) if grammar.capital_nouns else compound, Origin.COMPOUND)


def closed_up(text: str, grammar: Grammar) -> str:
    """Two nouns that were left apart, as one word."""
    parts = _phrase_parts(text, grammar) if grammar.capital_nouns and text.count(" ") == 1 else None
    return capitalised(_joined(*parts, grammar)) if parts else text


def _phrase_parts(text: str, grammar: Grammar) -> tuple[str, str] | None:
    """The modifier and head of ``Dauer des Aufenthalts``, or of two nouns left apart as in ``Gefäß Wand``."""
    first, *between, last = text.split() if " " in text else ("", "")
    nouns = all(word.isalpha() and len(word) > 2 and word[1:].islower() for word in (first, last))
    if not nouns or (grammar.capital_nouns and not (first[0].isupper() and last[0].isupper())):
        return None
    if not between:
        return None if first.endswith(grammar.adjective_endings) else (first.lower(), last.lower())
    if all(word in grammar.links or word in grammar.articles for word in between):
        return last.lower(), first.lower()
    return None


def _joined(modifier: str, head: str, grammar: Grammar) -> str:
    for ending in grammar.linking_s:
        if (singular := modifier.removesuffix("en")).endswith(ending):
            return f"{singular}s{head}"
    return modifier + head


def _attested(
    parts: tuple[str, str], modifiers: list[str], heads: list[str], knowledge: Knowledge
) -> list[str]:
    """Compounds of the parts' dictionary wordings that the lexicon has somewhere, under whatever source."""
    lexicon = knowledge.lexicon
    if lexicon is None:
        return []

    def wordings(text: str) -> list[str]:
        found = likeliest(knowledge.senses(text), lexicon)
        return [wording.lower() for wording in found if wording.isalpha()][:_SENSES]

    starts = dict.fromkeys(
        form for word in modifiers + wordings(parts[0]) for form in _linked(word, knowledge)
    )
    ends = dict.fromkeys(heads + wordings(parts[1]))
    counts = {start + end: lexicon.frequency(start + end) for start in starts for end in ends}
    return sorted((word for word in counts if counts[word]), key=lambda word: -counts[word])[:3]


def _linked(modifier: str, knowledge: Knowledge) -> Iterator[str]:
    if modifier.endswith(knowledge.grammar.linking_s):
        yield modifier + "s"
    else:
        yield from (
            modifier,
            *((modifier + "n", modifier[:-1]) if modifier[-1] == "e" else (modifier + "s",)),
        )
