"""The first term of Eq. 2: the label's bag of words, predicted from [z_sem; z_lang]."""

import torch
from torch import Tensor


def reconstruction_loss(logits: Tensor, columns: Tensor, lengths: Tensor) -> Tensor:
    """-log p(x | z). ``columns`` holds the labels' pieces, label after label, as columns of ``logits``."""
    labels = torch.repeat_interleave(lengths)
    return -logits.log_softmax(1)[labels, columns].sum() / len(lengths)
