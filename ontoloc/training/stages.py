"""Running the stages that are not done yet."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ontoloc.evaluation import Dataset
from ontoloc.nmt import weights_folder
from ontoloc.nmt.store import default_name
from ontoloc.progress import SILENT, Observer
from ontoloc.training.card import data_hash, file_hash
from ontoloc.training.finishing import finish
from ontoloc.training.generic import train_generic
from ontoloc.training.hardware import using_hardware
from ontoloc.training.job import Job
from ontoloc.training.joint import train_jointly
from ontoloc.training.labels import Lessons, prepare_lessons
from ontoloc.training.modules import pretrain_module
from ontoloc.training.result import TrainResult
from ontoloc.training.settings import TrainSettings
from ontoloc.training.workspace import Workspace


def run_stages(
    parts: tuple[Dataset, Dataset],
    workspace: Workspace,
    settings: TrainSettings,
    observer: Observer,
    last: int,
    restart: bool,
) -> TrainResult | None:
    training, validation = parts
    with using_hardware(settings) as hardware, workspace.locked() if hardware.leads else nullcontext():
        observer = observer if hardware.leads else SILENT
        base = None
        if hardware.leads and not settings.from_scratch:
            base = settings.base or default_name(training.source, training.target, observer)
            weights = weights_folder(base, observer)  # fetched once, and by the process that can ask
            base = str(weights.resolve()) if weights == Path(base) else base
        job = Job(training, validation, hardware.agreed(base), settings, workspace, hardware, observer)
        observer.note(
            f"Training on {len(training):,} pairs and validating on {len(validation):,}, "
            f"on {hardware.device.type.upper()} in {'BF16' if hardware.bf16 else 'FP32'}."
        )
        if hardware.leads and restart:
            workspace.clear()

        if settings.corpus and _due(job, 1, _generic_inputs(job)):
            train_generic(job)
        if last > 1:
            _adapt(job, last)
        if last < 4 or not hardware.leads:
            return None
        result = finish(job)
        workspace.clear()
        return result


def _adapt(job: Job, last: int) -> None:
    job.hardware.agreed(None)  # stage 1's model is written
    with job.observer.task("Preparing the labels"):
        lessons = prepare_lessons(job)
    inputs = _module_inputs(job, lessons)
    if _due(job, 2, inputs) and job.hardware.leads:
        pretrain_module(job, lessons)
    read = data_hash([lessons.training.inputs, lessons.validation.inputs])
    joint = {"joint": asdict(job.settings.joint), "parents or hints": read}
    if last > 2 and _due(job, 3, inputs | joint):
        train_jointly(job, lessons)


def _due(job: Job, stage: int, inputs: Mapping[str, Any]) -> bool:
    done = job.workspace.result(stage).exists()
    if job.hardware.leads:
        job.workspace.declare(stage, inputs)
        if done:
            job.observer.note(f"Stage {stage} is done already.")
    return not job.hardware.agreed(done)


def _generic_inputs(job: Job) -> dict[str, Any]:
    base = Path(job.base) if job.base and Path(job.base).is_dir() else None
    inputs = {
        "languages": list(job.languages),
        "base": [file_hash(path) for path in sorted(base.rglob("*")) if path.is_file()] if base else job.base,
        "corpus": [file_hash(path) for path in job.corpus.files()],
        "seed": job.settings.seed,
    }
    described = asdict(job.settings)
    keys = ("generic", "validation_share", "validation_limit") if job.settings.corpus else ()
    return inputs | {key: described[key] for key in keys}


def _module_inputs(job: Job, lessons: Lessons) -> dict[str, Any]:
    labels = data_hash([lessons.training.pairs, lessons.validation.pairs])
    return _generic_inputs(job) | {"labels": labels, "module": asdict(job.settings.module)}
