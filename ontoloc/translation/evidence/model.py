"""What the translation model thinks."""

import math
from typing import NamedTuple

from ontoloc.translation.draft import Draft, Origin

_FLOOR = -14.0  # below the best score; a wording that was not scored counts as this


class ModelEvidence(NamedTuple):
    score: float  # against the best candidate's
    near_score: float  # the same, for as long as the candidate is a close rival
    favourite: float
    written: float  # it is in the n-best list
    unscored: float
    pieces: float
    score_per_piece: float


def model_evidence(draft: Draft) -> list[ModelEvidence]:
    candidates = draft.candidates.values()
    best = max((c.score for c in candidates if c.score is not None), default=0)
    rows = []
    for candidate in candidates:
        score = best + _FLOOR if candidate.score is None else max(candidate.score, best + _FLOOR)
        rows.append(
            ModelEvidence(
                score=score - best,
                near_score=max(score - best, -3),
                favourite=score == best,
                written=Origin.MODEL in candidate.origins,
                unscored=candidate.score is None,
                pieces=math.log(max(candidate.pieces, 1)) if candidate.score is not None else 1,
                score_per_piece=max(score / (candidate.pieces + 1), -4),
            )
        )
    return rows
