"""The module's shape, the weights of its losses, and how it is pre-trained."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ModuleSettings:
    """A weight of zero switches its loss off."""

    inputs: Literal["embeddings", "transformer"] = "embeddings"
    composition: Literal["average", "recursive"] = "average"
    hidden_size: int = 256
    semantic_size: int = 256
    language_size: int = 16
    linear_semantics: bool = True  # z_sem's mean is read from the composed label, before the hidden layer
    dropout: float = 0.1

    beta_vae: float = 0.1  # the whole ELBO
    beta_kl_sem: float = 0.01
    beta_kl_lang: float = 0.01
    beta_sem: float = 10.0
    beta_lang: float = 1.0
    matching: Literal["contrastive", "margin"] = "contrastive"
    temperature: float = 0.07  # of the contrastive loss
    negatives: int = 50  # k: the margin loss takes the hardest of so many
    beta_rivals: float = 10.0  # against a translator's wrong candidates, where the examples bring them

    epochs: int = 16
    batch_size: int = 512
    rate: float = 3e-3
    weight_decay: float = 0.01


PAPER = ModuleSettings(
    semantic_size=128,
    language_size=128,
    linear_semantics=False,
    beta_vae=1.0,
    beta_kl_sem=1.0,
    beta_kl_lang=1.0,
    beta_sem=0.3,
    beta_lang=0.35,
    matching="margin",
    epochs=100,
    batch_size=256,
    rate=1e-4,
    weight_decay=0.05,
)
