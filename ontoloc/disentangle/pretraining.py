"""Stage 2: the module learns from pairs of labels."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

import torch

from ontoloc.concepts import Pair
from ontoloc.disentangle.network import Vae
from ontoloc.disentangle.objective import Example, disentanglement_loss
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.splitter import Splitter
from ontoloc.disentangle.words import Reader
from ontoloc.progress import SILENT, Observer

BETAS = (0.9, 0.99)  # Adam's, as in the paper

Candidates = Mapping[str, Sequence[str]]  # for a source text, a model's best translations, right or wrong


def make_examples(
    pairs: Sequence[Pair], source: Splitter, target: Splitter, candidates: Candidates | None = None
) -> list[Example]:
    numbers: defaultdict[str | int, int] = defaultdict(count().__next__)
    kin = [
        (numbers[pair.source.casefold()], numbers[pair.target.casefold()], numbers[pair.concept or index])
        for index, pair in enumerate(pairs)
    ]
    sources = source.split([pair.source for pair in pairs])
    targets = target.split([pair.target for pair in pairs])
    right = {(pair.source, pair.target.casefold()) for pair in pairs}
    rivals = [
        target.split([text for text in proposed if (pair.source, text.casefold()) not in right])
        if candidates and (proposed := candidates.get(pair.source))
        else []
        for pair in pairs
    ]
    return list(map(Example, sources, targets, kin, rivals))


def pretrain(
    reader: Reader, examples: Sequence[Example], settings: ModuleSettings, observer: Observer = SILENT
) -> Vae:
    """Train a new module, and with it the reader's embeddings if they ask for a gradient."""
    embeddings = reader.embeddings
    vae = Vae(embeddings.size(1), settings).to(embeddings.device)
    parameters = [*vae.parameters(), *([embeddings] if embeddings.requires_grad else [])]
    optimizer = torch.optim.AdamW(
        parameters, settings.rate, BETAS, weight_decay=settings.weight_decay, fused=True
    )
    batches = math.ceil(len(examples) / settings.batch_size)
    steps = settings.epochs * batches
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    with observer.task("Stage 2: training the module", steps) as advance:
        for _ in range(settings.epochs):
            for batch in torch.randperm(len(examples)).tensor_split(batches):
                loss = disentanglement_loss(vae, reader, [examples[i] for i in batch.tolist()], settings).loss
                if loss.requires_grad:  # an ablation may have switched every loss off
                    loss.backward()
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
                advance(1)
    return vae.eval()
