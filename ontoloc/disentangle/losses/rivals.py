"""Beyond the paper: the right translation must lie nearer the source than a translator's wrong ones.

Other labels of the batch differ in topic, so they teach little about the near misses of an n-best list.
"""

import torch
from torch import Tensor
from torch.nn import functional


def rival_loss(source: Tensor, target: Tensor, rivals: Tensor, counts: Tensor, temperature: float) -> Tensor:
    """``rivals`` holds ``counts[i]`` wrong translations for row i of ``source``, label after label."""
    labels = torch.repeat_interleave(counts)
    right = functional.cosine_similarity(source, target)
    wrong = functional.cosine_similarity(source[labels], rivals)
    odds = torch.zeros_like(right).index_add(0, labels, ((wrong - right[labels]) / temperature).exp())
    return odds.log1p().sum() / counts.count_nonzero()
