"""Eq. 3, on which the margin and adversarial losses build."""

from torch import Tensor


def distance(first: Tensor, second: Tensor) -> Tensor:
    """Half the squared distance between the z_sem of two labels, row by row."""
    return (first - second).square().sum(-1) / 2
