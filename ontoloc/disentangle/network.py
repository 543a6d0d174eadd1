"""The VAE of the paper's Figure 3."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ontoloc.disentangle.composition import Average, RecursiveAutoencoder
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.words import Words


class Gaussian(NamedTuple):
    mean: Tensor  # [labels, size]
    log_variance: Tensor

    def sample(self) -> Tensor:
        """The reparameterisation trick."""
        return self.mean + torch.randn_like(self.mean) * (self.log_variance / 2).exp()


class Posterior(NamedTuple):
    semantic: Gaussian  # q(z_sem | x)
    language: Gaussian  # q(z_lang | x)
    composition_error: Tensor


class Encoder(nn.Module):
    """The means of both latent variables, and the language classifier: all that scoring needs."""

    def __init__(self, width: int, settings: ModuleSettings) -> None:
        super().__init__()
        hidden = settings.hidden_size
        self.linear_semantics = settings.linear_semantics
        self.compose = RecursiveAutoencoder(width) if settings.composition == "recursive" else Average()
        self.dropout = nn.Dropout(float(settings.dropout))  # TorchScript refuses a whole number
        self.hidden = nn.Sequential(nn.Linear(width, hidden), nn.Tanh())
        self.semantic_mean = nn.Linear(width if self.linear_semantics else hidden, settings.semantic_size)
        self.language_mean = nn.Linear(hidden, settings.language_size)
        self.classifier = nn.Sequential(
            nn.Linear(settings.language_size, hidden), nn.Tanh(), nn.Linear(hidden, 2)
        )

    def represent(self, words: Words) -> tuple[Tensor, Tensor]:
        """The paper's initial representation, [labels, width], and the composition's error."""
        label, error = self.compose(words)
        # Model families scale their embeddings very differently.
        return self.dropout(functional.layer_norm(label, label.shape[1:])), error

    def meaning(self, label: Tensor) -> Tensor:
        mean: Tensor = self.semantic_mean(label if self.linear_semantics else self.hidden(label))
        return mean


class Vae(nn.Module):
    """The encoder with what only training needs. The word vectors belong to whoever calls it."""

    def __init__(self, width: int, settings: ModuleSettings) -> None:
        super().__init__()
        hidden = settings.hidden_size
        self.encoder = Encoder(width, settings)
        self.semantic_variance = nn.Linear(hidden, settings.semantic_size)
        self.language_variance = nn.Linear(hidden, settings.language_size)
        self.generator = nn.Sequential(
            nn.Linear(settings.semantic_size + settings.language_size, hidden),
            nn.Tanh(),
            nn.Linear(hidden, width),
        )

    def forward(self, words: Words) -> Posterior:
        label, error = self.encoder.represent(words)
        hidden = self.encoder.hidden(label)
        return Posterior(
            Gaussian(self.encoder.meaning(label), self.semantic_variance(hidden)),
            Gaussian(self.encoder.language_mean(hidden), self.language_variance(hidden)),
            error,
        )

    def meaning(self, words: Words) -> Tensor:
        """The mean of z_sem."""
        return self.encoder.meaning(self.encoder.represent(words)[0])

    def word_logits(self, semantic: Tensor, language: Tensor, embeddings: Tensor) -> Tensor:
        """p(x | z_sem, z_lang) as [labels, pieces]. The pieces' embeddings are the output layer."""
        output = functional.normalize(embeddings, dim=1)
        return functional.linear(self.generator(torch.cat([semantic, language], dim=1)), output)
