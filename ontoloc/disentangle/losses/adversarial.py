"""Eq. 7: the translator must bring its hypothesis closer to the source than the reference is."""

from torch import Tensor

from ontoloc.disentangle.losses.distance import distance


def adversarial_loss(source: Tensor, hypothesis: Tensor, reference: Tensor) -> Tensor:
    """Takes the z_sem of x, ŷ and y. Only the hypothesis may move."""
    source, reference = source.detach(), reference.detach()
    return (distance(source, hypothesis) - distance(source, reference) + 1).relu().mean()
