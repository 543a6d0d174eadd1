"""Dictionary entries for the whole label: they compete (Arčan's inclusive mode)."""

import math

from ontoloc.terminology import Lexicon, Sense
from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.words import capitalised

_MOST = 12


def offer_senses(draft: Draft, intake: Intake) -> None:
    knowledge = intake.knowledge
    if knowledge.lexicon is None or not (senses := knowledge.senses(draft.text)):
        return
    for wording in likeliest(senses, knowledge.lexicon)[:_MOST]:
        if candidate := intake.offer(draft, wording, Origin.LEXICON):
            if wording[0].isupper() and not candidate.senses and len(candidate.words) == 1:
                candidate.text = capitalised(candidate.text)  # the dictionary knows a noun or a name
            candidate.senses += [sense for sense in senses if sense.target == wording]


def likeliest(senses: list[Sense], lexicon: Lexicon) -> list[str]:
    """The wordings that are likeliest to be a label first: plain, common nouns that head their entry."""

    def likelihood(sense: Sense) -> float:
        return (
            2 * (sense.word_class == "noun")
            - 2 * sense.marked
            - 0.7 * math.log1p(sense.target_rank)
            - 0.7 * math.log1p(sense.source_rank)
            + 0.4 * math.log1p(lexicon.frequency(sense.target))
        )

    ordered = sorted(senses, key=likelihood, reverse=True) if len(senses) > 1 else senses
    return list(dict.fromkeys(sense.target for sense in ordered))
