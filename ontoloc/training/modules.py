"""Stage 2, and how stages 2 and 3 keep and measure the module that they end with."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save

from ontoloc.disentangle import Scorer
from ontoloc.disentangle.folder import StoredModule, write_module
from ontoloc.disentangle.network import Vae
from ontoloc.disentangle.pretraining import make_examples, pretrain
from ontoloc.disentangle.scripting import FusionModule
from ontoloc.disentangle.transformer import FrozenReader, TransformerReader
from ontoloc.disentangle.words import EmbeddingReader, Reader
from ontoloc.errors import InputError
from ontoloc.evaluation import Disentanglement, disentanglement
from ontoloc.files import replacing_folder
from ontoloc.nmt.folder import FUSION
from ontoloc.training.job import Job
from ontoloc.training.labels import Lessons, splitters

_VAE = "vae.safetensors"
_SCORES = "scores.json"


def pretrain_module(job: Job, lessons: Lessons) -> None:
    """The translator is frozen: without L_nmt to hold them, its embeddings would drift away from it."""
    network, settings = lessons.network, job.settings.module
    examples = make_examples(lessons.training.pairs, *splitters(network))
    reader: Reader = EmbeddingReader(network.model.get_input_embeddings().weight.detach())
    if settings.inputs == "transformer":
        with job.observer.task("Stage 2: reading the labels"), job.hardware.autocast():
            sources, targets = [one.source for one in examples], [one.target for one in examples]
            reader = FrozenReader(TransformerReader(network), sources, targets)
    torch.manual_seed(job.settings.seed)
    vae = pretrain(reader, examples, settings, job.observer)
    with replacing_folder(job.workspace.result(2)) as folder:
        (folder / _VAE).write_bytes(save(vae.state_dict()))
        store_module(job, lessons, vae, 2, folder)


def pretrained_module(job: Job, width: int) -> Vae:
    vae = Vae(width, job.settings.module)
    path = job.workspace.result(2) / _VAE
    try:
        vae.load_state_dict(load_file(path))
    except Exception as error:  # safetensors and torch each have errors of their own
        raise InputError(path, f"is damaged ({error}): start again with --restart") from error
    return vae.to(job.hardware.device)


def store_module(job: Job, lessons: Lessons, vae: Vae, stage: int, folder: Path) -> None:
    """Write the module with all that it reads of the translator, as that is now, and its scores."""
    network, settings = lessons.network, job.settings.module
    embeddings = network.model.get_input_embeddings().weight.detach()
    if settings.inputs == "transformer":
        network.save(folder / FUSION)
        embeddings = embeddings[:0]
    fusion = FusionModule(embeddings, vae.encoder)
    write_module(folder / FUSION, StoredModule(*job.languages, settings, fusion, splitters(network)))
    scores = disentanglement(Scorer.load(folder / FUSION, str(job.hardware.device)), job.validation)
    (folder / _SCORES).write_text(json.dumps(scores._asdict()), encoding="utf-8")
    job.observer.note(
        f"Stage {stage}: the module finds {scores.retrieval:.1f}% of the validation labels' translations "
        f"and tells the language of {scores.language:.1f}%."
    )


def module_scores(job: Job, stage: int) -> Disentanglement:
    return Disentanglement(**json.loads((job.workspace.result(stage) / _SCORES).read_bytes()))
