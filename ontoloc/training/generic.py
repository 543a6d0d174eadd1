"""Stage 1: a translator for general text, continued or trained from nothing on a corpus."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import torch

from ontoloc.concepts import Pair
from ontoloc.errors import InputError
from ontoloc.files import replacing_folder
from ontoloc.nmt import Card
from ontoloc.nmt.alphabet import learn_alphabet
from ontoloc.nmt.convert import export
from ontoloc.nmt.network import Network
from ontoloc.training.batches import Batch, batch_count, batches, chunks, sample_of
from ontoloc.training.blank import blank_network
from ontoloc.training.corpus import LONGEST
from ontoloc.training.job import Job
from ontoloc.training.loop import Plan, fit
from ontoloc.training.narrowing import narrowed
from ontoloc.training.objective import TranslationObjective
from ontoloc.training.optimizing import prepare
from ontoloc.training.splitting import FEWEST, validation_size

_VOCABULARY_PAIRS = 1_000_000
_BLANK_RATE = 5e-4


def train_generic(job: Job) -> None:
    corpus, settings = job.corpus, job.settings.generic
    with job.observer.task("Stage 1: reading the corpus"):
        count = sum(1 for _ in corpus)
        if count < FEWEST:
            cause = f"a corpus needs {FEWEST} pairs of at most {LONGEST} characters, and this has {count}"
            raise InputError(", ".join(map(str, corpus.paths)), cause)
        whole = _starting_network(job, count)
        stride = count // validation_size(count, job.settings)
        held_out = list(islice(corpus, 0, None, stride))
    job.observer.note(f"Stage 1: {count:,} pairs of the corpus.")
    if job.base is None:
        settings = replace(settings, rate=settings.rate or _BLANK_RATE)
    epochs = settings.epochs or 1
    per_epoch = batch_count(count - len(held_out), settings.batch_size)

    with narrowed(whole, range(len(whole.pieces))) as network:

        def dealt(pairs: Iterable[Pair], epoch: int) -> Iterator[Batch]:
            samples = (sample_of(network, pair.source, pair.target) for pair in pairs)
            return batches(samples, settings.batch_size, random.Random(f"{job.settings.seed} {epoch}"))

        def stream() -> Iterator[Batch]:
            for epoch in range(epochs):
                yield from dealt((pair for index, pair in enumerate(corpus) if index % stride), epoch)

        steps, check_steps = epochs * per_epoch, min(per_epoch, settings.check_steps)
        plan = Plan(1, settings, stream(), steps, check_steps, list(dealt(held_out, 0)))
        fit(
            TranslationObjective(network, settings, job.hardware), prepare(network.model, settings), plan, job
        )

    if job.hardware.leads:
        with job.observer.task("Stage 1: exporting"), replacing_folder(job.workspace.result(1)) as folder:
            whole.save(folder)
            export(whole, folder)
            Card(f"{job.workspace.output.name} (stage 1)", *job.languages).save(folder)


def _starting_network(job: Job, count: int) -> Network:
    if job.base is None:
        pairs = islice(job.corpus, 0, None, 1 + count // _VOCABULARY_PAIRS)
        # Listed first: SentencePiece would turn an error in reading into one of its own.
        texts = [text for pair in pairs for text in (pair.source, pair.target)]
        torch.manual_seed(job.settings.seed)
        network = blank_network(texts, job.settings.generic)
        network.model.to(job.hardware.device)
        return network
    network = job.load(job.base)
    for pairs_read in chunks(job.corpus, 100_000):
        network = learn_alphabet(network, [pair.target for pair in pairs_read])
    return network
