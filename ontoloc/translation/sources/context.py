"""A single word says little of its sense, so the model also reads it after its parent: "rivers, bank"."""

from ontoloc.nmt.decoder import Hypothesis
from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.knowledge import Knowledge


def input_after_parent(draft: Draft, knowledge: Knowledge) -> str | None:
    if len(draft.words) > 1 or not (found := knowledge.parent(draft.request.concept)):
        return None
    parent = found[1]
    plain = parent.replace(" ", "").replace("-", "").isalpha() and parent.count(" ") < 3
    return f"{parent}, {draft.text}" if plain else None


def offer_in_context(draft: Draft, hypothesis: Hypothesis, intake: Intake) -> None:
    _, *rest = hypothesis.text.split(", ")
    if len(rest) == 1 and hypothesis.finished:
        intake.offer(draft, intake.mend(rest[0], draft.text), Origin.CONTEXT)
