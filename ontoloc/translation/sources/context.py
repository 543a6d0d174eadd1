"""A single word says little of its sense, so the model also reads it after its parent: "rivers, bank"."""

from ontoloc.nmt.decoder import Hypothesis
from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.knowledge import Knowledge

_SURE = -0.7  # a log-probability: the first reading is likelier than all others together


def in_doubt(draft: Draft, best: Hypothesis, knowledge: Knowledge) -> bool:
    return len(draft.words) <= 1 and (best.score < _SURE or knowledge.is_homograph(draft.text))


def input_after_parent(draft: Draft, knowledge: Knowledge) -> str | None:
    if not (found := knowledge.parent(draft.request.concept)):
        return None
    parent = found[1]
    plain = parent.replace(" ", "").replace("-", "").isalpha() and parent.count(" ") < 3
    return f"{parent}, {draft.text}" if plain else None


def offer_in_context(draft: Draft, hypothesis: Hypothesis, intake: Intake) -> None:
    _, *rest = hypothesis.text.split(", ")
    if len(rest) == 1 and hypothesis.finished:
        intake.offer(draft, intake.mend(rest[0], draft.text), Origin.CONTEXT)
