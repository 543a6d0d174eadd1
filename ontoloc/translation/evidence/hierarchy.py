"""What a label's place in its vocabulary says of its sense."""

import math
from typing import NamedTuple

from ontoloc.translation.draft import Draft, Origin
from ontoloc.translation.neighbourhood import Neighbourhood, topics
from ontoloc.translation.usage import support


class HierarchyEvidence(NamedTuple):
    after_parent: float  # the model wrote it when it read the label after its parent
    best_after_parent: float
    kin: float  # it shares letters with the translation of a neighbour that shares a word with the label
    gloss: float  # its dictionary entry speaks of what the neighbours speak of
    best_gloss: float  # and no other candidate's does as much


class VocabularyEvidence(NamedTuple):
    consistent: float  # with the translations of other labels that have the same words
    serves_another: float
    gloss_in_vocabulary: float  # Arčan et al., Eq. 2


def hierarchy_evidence(draft: Draft, neighbourhood: Neighbourhood) -> list[HierarchyEvidence]:
    candidates = draft.candidates.values()
    terms = neighbourhood.usage.terms(draft.words)
    kin = [
        neighbour.grams for neighbour in neighbourhood.around(draft) if not neighbour.terms.isdisjoint(terms)
    ]
    glosses = [
        topics(" ".join(sense.gloss for sense in c.senses)) if c.senses else frozenset() for c in candidates
    ]
    around = neighbourhood.topics(draft) if any(glosses) else frozenset()
    fits = [len(gloss & around) / math.sqrt(len(gloss) + 2) for gloss in glosses]
    best = max(fits, default=0)
    return [
        HierarchyEvidence(
            after_parent=Origin.CONTEXT in candidate.origins,
            best_after_parent=candidate.context_score == 0,
            kin=max(len(candidate.grams & other) for other in kin) / max(len(candidate.grams), 1)
            if kin
            else 0,
            gloss=min(fit, 1),
            best_gloss=0 < fit == best,
        )
        for candidate, fit in zip(candidates, fits, strict=True)
    ]


def vocabulary_evidence(draft: Draft, neighbourhood: Neighbourhood) -> list[VocabularyEvidence]:
    usage, own = neighbourhood.usage, neighbourhood.favourite.get(draft)
    renderings = [usage.rendering(term, own and own.text) for term in usage.terms(draft.words)]
    counts = neighbourhood.vocabulary_topics
    rows = []
    for candidate in draft.candidates.values():
        gloss = topics(" ".join(sense.gloss for sense in candidate.senses)) if candidate.senses else ()
        rows.append(
            VocabularyEvidence(
                consistent=support(renderings, candidate.grams),
                serves_another=neighbourhood.serves_another(candidate.key, draft),
                gloss_in_vocabulary=sum(math.log1p(counts[topic]) for topic in gloss) / (len(gloss) + 2),
            )
        )
    return rows
