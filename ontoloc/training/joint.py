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
from ontoloc.training.pace import paced


def train_jointly(job: Job, lessons: Lessons) -> None:
    whole = lessons.network
    vae = pretrained_module(job, whole.model.get_input_embeddings().weight.size(1))
    read = lessons.training.pieces(whole) | lessons.validation.pieces(whole)

    with narrowed(whole, read) as network:
        samples, dice = lessons.training.samples(network), random.Random(job.settings.seed)
        settings, epochs, size = paced(job.settings.joint, samples)
        per_epoch = batch_count(len(samples), size)
        validation = list(batches(lessons.validation.samples(network), size, dice))
        # Shuffled as a whole first, since ``batches`` only mixes neighbours.
        passes = (dice.sample(samples, len(samples)) for _ in range(epochs))
        stream = (batch for shuffled in passes for batch in batches(shuffled, size, dice))
        groups = prepare(network.model, settings)
        if settings.module_rate:
            groups.append({"params": list(vae.parameters()), "peak": settings.module_rate, "part": "module"})
        else:
            vae.requires_grad_(False)
        job.observer.note(f"Stage 3: {epochs} epochs of {per_epoch:,} steps, with {size} pairs each.")
        objective = JointObjective(network, vae, settings, job.settings.module, job.hardware)
        fit(objective, groups, Plan(3, settings, stream, epochs * per_epoch, per_epoch, validation), job)

    if job.hardware.leads:
        with replacing_folder(job.workspace.result(3)) as folder:
            whole.save(folder)
            store_module(job, lessons, vae, 3, folder)
