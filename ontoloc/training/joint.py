"""Stage 3: the translator and the module learn from the labels together."""

import random

from ontoloc.files import replacing_folder
from ontoloc.training.batches import batch_count, batches
from ontoloc.training.job import Job
from ontoloc.training.labels import Lessons
from ontoloc.training.loop import Plan, fit
from ontoloc.training.modules import pretrained_module, store_module
from ontoloc.training.narrowing import narrowed
from ontoloc.training.objective import JointObjective
from ontoloc.training.optimizing import prepare


def epochs_for(pairs: int) -> int:
    """A small set needs more passes to take enough steps: 10 for 1,000 pairs, and 4 for 6,000."""
    return min(max(round(float((100_000 / pairs) ** 0.5)), 2), 20)


def train_jointly(job: Job, lessons: Lessons) -> None:
    whole, settings = lessons.network, job.settings.joint
    vae = pretrained_module(job, whole.model.get_input_embeddings().weight.size(1))
    read = lessons.training.pieces(whole) | lessons.validation.pieces(whole)

    with narrowed(whole, read) as network:
        samples, dice = lessons.training.samples(network), random.Random(job.settings.seed)
        epochs = settings.epochs or epochs_for(len(samples))
        per_epoch = batch_count(len(samples), settings.batch_size)
        validation = list(batches(lessons.validation.samples(network), settings.batch_size, dice))
        # Shuffled as a whole first, since ``batches`` only mixes neighbours.
        passes = (dice.sample(samples, len(samples)) for _ in range(epochs))
        stream = (batch for shuffled in passes for batch in batches(shuffled, settings.batch_size, dice))
        groups = prepare(network.model, settings)
        if settings.module_rate:
            groups.append({"params": list(vae.parameters()), "peak": settings.module_rate})
        else:
            vae.requires_grad_(False)
        job.observer.note(f"Stage 3: {epochs} epochs of {per_epoch:,} steps.")
        objective = JointObjective(network, vae, settings, job.settings.module, job.hardware)
        fit(objective, groups, Plan(3, settings, stream, epochs * per_epoch, per_epoch, validation), job)

    if job.hardware.leads:
        with replacing_folder(job.workspace.result(3)) as folder:
            whole.save(folder)
            store_module(job, lessons, vae, 3, folder)
