"""Definitions and scope notes, which are translated sentence by sentence."""

import math
import re
from collections.abc import Sequence

from ontoloc.concepts import Role
from ontoloc.proposals import Proposal, Request
from ontoloc.translation.words import rejects

# Not after an initial, an abbreviation ("Prof.", "e.g.") or an ordinal ("19."), and not before a number.
_SENTENCE_END = re.compile(
    r"""(?: (?<=[^\W\d_]{3}[.!?]) (?<!\b[A-Z][a-z]{2}\.) (?<!\bProf\.) | (?<=\d{3}[.!?]) | (?<=[)\]"”][.!?]) )
        \s+ (?![a-z\d])
      | (?<=[。！？]) \s*
      | \s* \n \s* \n \s*""",
    re.VERBOSE,
)


def sentences(note: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(note.strip()) if sentence]


def parts_of(request: Request) -> list[Request]:
    texts = sentences(request.text) if request.role is Role.NOTE else []
    return [request._replace(text=text) for text in texts] if len(texts) > 1 else [request]


def joined(request: Request, proposals: Sequence[Proposal]) -> Proposal:
    """A note is written whole or not at all."""
    if len(proposals) == 1:
        return proposals[0]
    for number, proposal in enumerate(proposals, 1):
        if not proposal.text:
            return Proposal("", reason=f"sentence {number}: {proposal.reason}")
    texts = [proposal.text for proposal in proposals]
    wordings = [" ".join(texts)]
    for at in sorted(range(len(texts)), key=lambda at: proposals[at].confidence)[:3]:
        wordings += [
            " ".join([*texts[:at], other, *texts[at + 1 :]]) for other in proposals[at].alternatives[:1]
        ]
    wordings = [wording for wording in wordings if not rejects(request, wording)]
    if not wordings:
        return Proposal("", reason="every translation was rejected")
    return Proposal(
        wordings[0],
        confidence=round(math.prod(proposal.confidence for proposal in proposals), 3),
        reason="model, sentence by sentence",
        alternatives=tuple(wordings[1:]),
        flags=tuple(dict.fromkeys(flag for proposal in proposals for flag in proposal.flags)),
    )
