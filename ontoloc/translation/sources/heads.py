"""A homograph's sense, from a narrower concept: above "Blutgefäß", "vessel" is "Gefäß"."""

from collections.abc import Sequence

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.words import capitalised

_SHORTEST = 4


def offer_heads(drafts: Sequence[Draft], intake: Intake) -> None:
    knowledge = intake.knowledge
    if not knowledge.grammar.compounds:
        return
    by_text = {(draft.request.concept, draft.text): draft for draft in drafts}
    for draft in drafts:
        if len(draft.words) != 1 or not knowledge.is_homograph(draft.text):
            continue
        for iri in knowledge.context.vocabulary.children.get(draft.request.concept, ()):
            name = knowledge.concept(iri).name(knowledge.source) or ""
            if name.lower().split()[1:] != draft.words:
                continue
            proposed = [c.text for c in by_text[iri, name].favourites()] if (iri, name) in by_text else [""]
            compound = knowledge.context.taken.get(iri) or next(iter(proposed), "")
            if head := _head(compound, draft, intake):
                intake.offer(draft, head, Origin.CONTEXT)


def _head(compound: str, draft: Draft, intake: Intake) -> str | None:
    """What follows the compound's first piece, if that is long enough to be a word."""
    if not compound.isalpha() or any(compound.lower().endswith(key) for key in draft.candidates):
        return None
    first = intake.tokenizer.target.encode(compound, out_type=str)[0].lstrip("\u2581")
    rest = compound.removeprefix(first)
    if first.endswith(intake.knowledge.grammar.linking_s):
        rest = rest.removeprefix("s")
    if min(len(first), len(rest)) < _SHORTEST:
        return None
    return capitalised(rest) if intake.knowledge.grammar.capital_nouns else rest
