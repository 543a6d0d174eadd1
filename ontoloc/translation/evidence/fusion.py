"""The disentanglement module's view of whole candidates (Tian et al., Eq. 10 and 11)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoloc.disentangle import Scorer
from ontoloc.translation.draft import Draft

_LEAST_COSINE = 0.05  # the logarithm of Eq. 11 is undefined at zero


class FusionEvidence(NamedTuple):
    fusion: float  # S_dis


def cosines(drafts: Sequence[Draft], scorer: Scorer) -> NDArray[np.float32]:
    """Between the z_sem of each candidate and that of its source."""
    sources = scorer.embed([draft.text for draft in drafts], scorer.source)
    targets = scorer.embed([c.text for draft in drafts for c in draft.candidates.values()], scorer.target)
    repeated = np.repeat(sources, [len(draft.candidates) for draft in drafts], axis=0)
    return np.asarray(np.einsum("ij,ij->i", repeated, targets))


def fusion_evidence(cosine: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.log(np.maximum(cosine, _LEAST_COSINE))[:, None]
