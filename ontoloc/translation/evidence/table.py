"""All evidence on a list of drafts, as one matrix with a row for each candidate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from ontoloc.disentangle import Scorer
from ontoloc.translation.draft import Draft
from ontoloc.translation.evidence.fusion import FusionEvidence, cosines, fusion_evidence
from ontoloc.translation.evidence.hierarchy import (
    HierarchyEvidence,
    VocabularyEvidence,
    hierarchy_evidence,
    vocabulary_evidence,
)
from ontoloc.translation.evidence.lexicon import LexiconEvidence, lexicon_evidence
from ontoloc.translation.evidence.memory import MemoryEvidence, memory_evidence
from ontoloc.translation.evidence.model import ModelEvidence, model_evidence
from ontoloc.translation.evidence.shape import ShapeEvidence, shape_evidence
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.neighbourhood import Neighbourhood

GROUPS: dict[str, tuple[str, ...]] = {
    "model": ModelEvidence._fields,
    "shape": ShapeEvidence._fields,
    "fusion": FusionEvidence._fields,
    "lexicon": LexiconEvidence._fields,
    "memory": MemoryEvidence._fields,
    "hierarchy": HierarchyEvidence._fields,
    "vocabulary": VocabularyEvidence._fields,
}
COLUMNS = tuple(chain.from_iterable(GROUPS.values()))


@dataclass(frozen=True)
class Table:
    drafts: Sequence[Draft]  # each with a candidate at least
    values: NDArray[np.float32]  # [candidates, COLUMNS]; evidence that is absent is zero
    cosines: NDArray[np.float32] | None
    neighbourhood: Neighbourhood

    @property
    def starts(self) -> list[int]:
        """The first row of each draft."""
        return list(accumulate((len(draft.candidates) for draft in self.drafts), initial=0))[:-1]


def weigh(
    drafts: Sequence[Draft], knowledge: Knowledge, scorer: Scorer | None, wait_for_scores: Callable[[], None]
) -> Table:
    drafts = [draft for draft in drafts if draft.candidates]
    values = np.zeros((sum(len(draft.candidates) for draft in drafts), len(COLUMNS)), np.float32)
    neighbourhood = Neighbourhood(drafts, knowledge)

    def columns(group: str) -> NDArray[np.float32]:
        start = COLUMNS.index(GROUPS[group][0])
        return values[:, start : start + len(GROUPS[group])]

    def fill(group: str, evidence: Callable[[Draft], Sequence[tuple[float, ...]]]) -> None:
        # A candidate without a rival needs no evidence.
        nothing = [(0,) * len(GROUPS[group])]
        rows = chain.from_iterable(
            evidence(draft) if len(draft.candidates) > 1 else nothing for draft in drafts
        )
        columns(group)[:] = np.fromiter(chain.from_iterable(rows), np.float32).reshape(columns(group).shape)

    fill("shape", lambda draft: shape_evidence(draft, knowledge))
    fill("hierarchy", lambda draft: hierarchy_evidence(draft, knowledge, neighbourhood))
    fill("vocabulary", lambda draft: vocabulary_evidence(draft, neighbourhood))
    if knowledge.memory:
        fill("memory", lambda draft: memory_evidence(draft, knowledge))
    if (lexicon := knowledge.lexicon) is not None:
        fill("lexicon", lambda draft: lexicon_evidence(draft, knowledge, lexicon))
    cosine = cosines(drafts, scorer) if scorer else None
    if cosine is not None:
        columns("fusion")[:] = fusion_evidence(cosine)
    wait_for_scores()
    fill("model", model_evidence)
    return Table(drafts, values, cosine, neighbourhood)
