"""What people's earlier translations say."""

from typing import NamedTuple

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.memory import SEGMENT_BREAK, compound_parts
from ontoloc.translation.usage import support


class MemoryEvidence(NamedTuple):
    remembered: float
    segments: float  # the share of the label's segments that it words as the memory does
    recurring_terms: float
    known_head: float
    known_modifier: float
    other_label: float  # people gave this wording to another source


def memory_evidence(draft: Draft, knowledge: Knowledge) -> list[MemoryEvidence]:
    memory = knowledge.memory
    renderings = [memory.usage.rendering(term) for term in memory.usage.terms(draft.words)]
    divided = [part for part in SEGMENT_BREAK.split(draft.text)[::2] if part]
    segments = [found.lower() for part in divided if len(divided) > 1 and (found := memory.segment(part))]
    parts = compound_parts(draft.words, knowledge.source_grammar)
    modifiers = tuple(memory.parts(parts[0], head=False)) if parts else ()
    heads = tuple(memory.parts(parts[1], head=True)) if parts else ()
    return [
        MemoryEvidence(
            remembered=Origin.MEMORY in candidate.origins,
            segments=sum(segment in candidate.key for segment in segments) / max(len(divided), 1),
            recurring_terms=support(renderings, candidate.grams),
            known_head=candidate.key.endswith(heads),
            known_modifier=candidate.key.startswith(modifiers),
            other_label=candidate.key in memory.targets and Origin.MEMORY not in candidate.origins,
        )
        for candidate in draft.candidates.values()
    ]
