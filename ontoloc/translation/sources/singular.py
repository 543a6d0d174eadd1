"""The singular of the model's favourite. Sentences often have a plural where a thesaurus has none."""

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake


def offer_singular(draft: Draft, intake: Intake) -> None:
    grammar, lexicon = intake.knowledge.grammar, intake.knowledge.lexicon
    for candidate in draft.favourites()[:1]:
        for base in grammar.bases(candidate.text) if len(candidate.words) == 1 else ():
            if base.endswith(grammar.linking_s) or (lexicon is not None and lexicon.sources(base)):
                intake.offer(draft, base, Origin.SINGULAR)
