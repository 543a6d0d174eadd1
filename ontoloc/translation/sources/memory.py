"""The memory's wordings for the whole label, and for its segments ("..., unspecified")."""

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.memory import SEGMENT_BREAK


def offer_remembered(draft: Draft, intake: Intake) -> None:
    memory = intake.knowledge.memory
    if not memory:
        return
    for pair in memory.pairs_of(draft.text)[:4]:
        intake.offer(draft, pair.target, Origin.MEMORY)
    parts = SEGMENT_BREAK.split(draft.text)  # segments at the even places, and what divides them between
    known = {at: wording for at in range(0, len(parts), 2) if (wording := memory.segment(parts[at]))}
    if not known:
        return
    for candidate in draft.favourites():
        frame = SEGMENT_BREAK.split(candidate.text)
        if len(frame) == len(parts) > 1:
            mended = intake.offer(draft, _filled(frame, known), Origin.SEGMENTS)
            if mended and mended.score is None and not intake.trained:
                # The model's doubts about a wording that people chose should not count against it.
                mended.score = candidate.score
    if all(at in known or not parts[at] for at in range(0, len(parts), 2)):
        intake.offer(draft, _filled(parts, known), Origin.SEGMENTS)


def _filled(frame: list[str], known: dict[int, str]) -> str:
    return "".join(known.get(at, part) for at, part in enumerate(frame))
