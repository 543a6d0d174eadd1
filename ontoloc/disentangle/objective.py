"""L_dis of Eq. 8, put together from the losses that are switched on. Weight decay is the optimiser's."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ontoloc.disentangle.losses.contrastive import contrastive_loss
from ontoloc.disentangle.losses.divergence import divergence_loss
from ontoloc.disentangle.losses.language import language_loss
from ontoloc.disentangle.losses.margin import margin_loss
from ontoloc.disentangle.losses.reconstruction import reconstruction_loss
from ontoloc.disentangle.losses.rivals import rival_loss
from ontoloc.disentangle.network import Posterior, Vae
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.words import Pieces, Reader, flatten


class Example(NamedTuple):
    """A pair of labels, as rows of the embedding table."""

    source: Sequence[int]
    target: Sequence[int]
    kin: tuple[int, int, int]  # numbers for its source text, target text and concept
    rivals: Pieces = ()  # wrong translations that a model proposed


class Outcome(NamedTuple):
    loss: Tensor
    source: Tensor  # the means of z_sem, [labels, size]
    target: Tensor


def disentanglement_loss(
    vae: Vae, reader: Reader, batch: Sequence[Example], settings: ModuleSettings
) -> Outcome:
    sources, targets, kin, rivals = zip(*batch, strict=True)
    source: Posterior = vae(reader.read(sources, target=False))
    target: Posterior = vae(reader.read(targets, target=True))
    languages = source.language.sample(), target.language.sample()
    loss = source.composition_error + target.composition_error

    if settings.beta_vae:
        pieces, lengths = flatten(sources + targets, loss.device)
        # A softmax over the batch's own pieces costs a fraction of one over the vocabulary.
        present, columns = pieces.unique(return_inverse=True)
        semantics = torch.cat([source.semantic.sample(), target.semantic.sample()])
        logits = vae.word_logits(
            semantics, torch.cat(languages), functional.embedding(present, reader.embeddings)
        )
        divergence = sum(
            settings.beta_kl_sem * divergence_loss(side.semantic)
            + settings.beta_kl_lang * divergence_loss(side.language)
            for side in (source, target)
        )
        loss = loss + settings.beta_vae * (reconstruction_loss(logits, columns, lengths) + divergence / 2)

    if settings.beta_sem:
        numbers = torch.tensor(kin, device=loss.device)
        related = (numbers[:, None] == numbers).any(2)  # [labels, labels]
        means = source.semantic.mean, target.semantic.mean
        if settings.matching == "margin":
            loss = loss + settings.beta_sem * margin_loss(*means, related, settings.negatives)
        else:
            loss = loss + settings.beta_sem * contrastive_loss(*means, related, settings.temperature)

    if settings.beta_rivals and any(rivals):
        wrong = vae.meaning(reader.read([rival for some in rivals for rival in some], target=True))
        counts = torch.tensor([len(some) for some in rivals], device=loss.device)
        means = source.semantic.mean, target.semantic.mean
        loss = loss + settings.beta_rivals * rival_loss(*means, wrong, counts, settings.temperature)

    if settings.beta_lang:
        as_source = language_loss(vae.encoder.classifier(languages[0]), target=False)
        as_target = language_loss(vae.encoder.classifier(languages[1]), target=True)
        loss = loss + settings.beta_lang * (as_source + as_target) / 2

    return Outcome(loss, source.semantic.mean, target.semantic.mean)
