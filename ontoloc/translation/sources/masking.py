"""A second reading for a label whose codes the model mangles: each is hidden behind a simple stand-in."""

import re

from ontoloc.nmt.decoder import Hypothesis
from ontoloc.terminology import Kind
from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.soundness import fragile_words, lost_acronym

_STAND_IN = re.compile(r"X(\d)")


def masked_input(draft: Draft) -> str | None:
    """None when the draft already has a candidate that keeps all that must be kept."""
    kept = [term.target for term in draft.terms if term.kind is Kind.KEEP]
    for candidate in draft.favourites():
        if not lost_acronym(candidate.text, draft.text) and all(term in candidate.text for term in kept):
            return None
    hidden = _hidden(draft)
    if not hidden:
        return None if draft.candidates else draft.text
    pattern = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda word: f"X{hidden.index(word[0]) + 1}", draft.text)


def offer_unmasked(draft: Draft, hypotheses: list[Hypothesis], intake: Intake) -> None:
    hidden = {str(number): word for number, word in enumerate(_hidden(draft), 1)}
    room = 3
    for hypothesis in hypotheses:
        text = _STAND_IN.sub(lambda stand_in: hidden.get(stand_in[1], stand_in[0]), hypothesis.text)
        if room and hypothesis.finished and intake.offer(draft, intake.mend(text, draft.text), Origin.MASKED):
            room -= 1


def _hidden(draft: Draft) -> list[str]:
    kept = [term.source for term in draft.terms if term.kind is Kind.KEEP]
    return list(dict.fromkeys(kept + [word.strip("()[],;:.") for word in fragile_words(draft.text)]))[:9]
