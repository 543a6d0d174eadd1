"""What the translation model thinks."""

from typing import NamedTuple

from ontoloc.translation.draft import Draft, Origin

_FLOOR = -14.0  # below the best score; a wording that was not scored counts as this
_NEAR = -3.0
_AFTER_PARENT = -1.5  # what a wording loses for being the model's choice only after the parent


class ModelEvidence(NamedTuple):
    score: float  # against the best candidate's
    near_score: float  # the same, for as long as the candidate is a close rival
    written: float  # it is in the n-best list
    unscored: float


def model_evidence(draft: Draft) -> list[ModelEvidence]:
    candidates = draft.candidates.values()
    best = max((c.score for c in candidates if c.score is not None), default=0)
    rows = []
    for candidate in candidates:
        scores = [] if candidate.score is None else [candidate.score - best]
        if Origin.CONTEXT in candidate.origins:
            scores.append(_AFTER_PARENT)
        score = max([*scores, _FLOOR])
        rows.append(ModelEvidence(score, max(score, _NEAR), Origin.MODEL in candidate.origins, not scores))
    return rows
