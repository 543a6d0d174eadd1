"""What a label's place in its vocabulary says of its sense."""

import math
from typing import NamedTuple

from ontoloc.translation.draft import Candidate, Draft, Origin
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.neighbourhood import Neighbourhood, topics
from ontoloc.translation.usage import support

# Two concepts of one name in two branches are two senses, so there the evidence on sense counts more.
_HOMOGRAPH_STRESS = 4


class HierarchyEvidence(NamedTuple):
    after_parent: float  # the model wrote it when it read the label after its parent
    moved_by_parent: float  # and it is not the model's first favourite
    kin: float  # it shares letters with the translation of a neighbour that shares a word with the label
    gloss: float  # its dictionary entry speaks of what the neighbours speak of
    best_gloss: float  # and no other candidate's does as much
    other_field: float  # all its entries speak of something else, while another candidate's fits


# The columns that tell one sense from another; the rest also favour the better of two synonyms.
SENSE_COLUMNS = ("moved_by_parent", "kin", "gloss", "best_gloss", "other_field")


class VocabularyEvidence(NamedTuple):
    consistent: float  # with the translations of other labels that have the same words
    serves_another: float


def hierarchy_evidence(
    draft: Draft, knowledge: Knowledge, neighbourhood: Neighbourhood
) -> list[HierarchyEvidence]:
    candidates = draft.candidates.values()
    terms = neighbourhood.usage.terms(draft.words)
    kin = [other.grams for other in neighbourhood.around(draft) if not other.terms.isdisjoint(terms)]
    glosses = [_gloss(candidate) for candidate in candidates]
    around = neighbourhood.topics(draft) if any(glosses) else frozenset()
    fits = [len(gloss & around) / math.sqrt(len(gloss) + 2) for gloss in glosses]
    best = max(fits, default=0)
    favourite = neighbourhood.favourite.get(draft)
    stress = _HOMOGRAPH_STRESS if knowledge.is_homograph(draft.text) else 1
    return [
        HierarchyEvidence(
            after_parent=Origin.CONTEXT in candidate.origins,
            moved_by_parent=stress * (Origin.CONTEXT in candidate.origins and candidate is not favourite),
            kin=stress
            * max((len(candidate.grams & other) for other in kin), default=0)
            / (len(candidate.grams) or 1),
            gloss=stress * min(fit, 1),
            best_gloss=stress * (0 < fit == best),
            other_field=stress
            * (fit == 0 < best and min((s.gloss for s in candidate.senses), default="") != ""),
        )
        for candidate, fit in zip(candidates, fits, strict=True)
    ]


def vocabulary_evidence(draft: Draft, neighbourhood: Neighbourhood) -> list[VocabularyEvidence]:
    usage, own = neighbourhood.usage, neighbourhood.favourite.get(draft)
    renderings = [usage.rendering(term, own.text if own else None) for term in usage.terms(draft.words)]
    return [
        VocabularyEvidence(
            consistent=support(renderings, candidate.grams),
            serves_another=neighbourhood.serves_another(candidate.key, draft),
        )
        for candidate in draft.candidates.values()
    ]


def _gloss(candidate: Candidate) -> frozenset[str]:
    return topics(" ".join(sense.gloss for sense in candidate.senses)) if candidate.senses else frozenset()
