"""The KL terms of Eq. 2."""

from torch import Tensor

from ontoloc.disentangle.network import Gaussian


def divergence_loss(posterior: Gaussian) -> Tensor:
    """KL(q(z | x) || N(0, I))."""
    mean, log_variance = posterior
    return (mean.square() + log_variance.exp() - 1 - log_variance).sum(1).mean() / 2
