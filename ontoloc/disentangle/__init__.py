"""The disentanglement module of Tian et al. (2023): a VAE that keeps meaning and language apart.

Importing this package does not import torch; ``Scorer.load`` does.
"""

from ontoloc.disentangle.scorer import Scorer
from ontoloc.disentangle.settings import ModuleSettings

__all__ = ["ModuleSettings", "Scorer"]
