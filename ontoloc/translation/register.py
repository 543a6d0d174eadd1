"""The wordings in use so far, so that a concept's labels differ (SKOS S13) and concepts stay apart."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from ontoloc.concepts import Role
from ontoloc.proposals import Flag, Proposal, Request
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import same_key

REPEATS = Proposal("", reason="the translation is a label of this concept already")


class Register:
    def __init__(self, knowledge: Knowledge) -> None:
        self._holders: dict[str, dict[str, str]] = defaultdict(dict)  # preferred label to concept to source
        self._labels: set[tuple[str, str]] = set()
        for concept, text in knowledge.context.taken.items():
            self.enter(Request(concept, knowledge.concept(concept).name(knowledge.source) or ""), text)

    def enter(self, request: Request, text: str) -> None:
        if request.role is not Role.NOTE:
            self._labels.add((request.concept, same_key(text)))
        if request.role is Role.PREFERRED:
            self._holders[same_key(text)][request.concept] = same_key(request.text)

    def rivals(self, request: Request, text: str) -> list[str]:
        """The source texts of the other concepts whose preferred label this is."""
        holders = self._holders.get(same_key(text), {}) if request.role is Role.PREFERRED else {}
        return list(islice((source for concept, source in holders.items() if concept != request.concept), 2))

    def repeats(self, request: Request, text: str) -> bool:
        """Whether a synonym would repeat a label of its own concept."""
        return (
            request.role in (Role.SYNONYM, Role.HIDDEN) and (request.concept, same_key(text)) in self._labels
        )

    def rechecked(self, synonym: Request, proposal: Proposal) -> Proposal:
        return REPEATS if synonym.concept in self._holders.get(same_key(proposal.text), ()) else proposal

    def flagged(self, request: Request, proposal: Proposal) -> Proposal:
        if proposal.text and self.rivals(request, proposal.text):
            return replace(proposal, flags=(*proposal.flags, Flag.SHARED_LABEL))
        return proposal
