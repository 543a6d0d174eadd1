"""Stage 4: exporting both models, comparing them with the base, and tuning the ranker with β_D."""

import shutil
from dataclasses import replace
from pathlib import Path

from ontoloc.disentangle.folder import read_module
from ontoloc.disentangle.scripting import export as export_module
from ontoloc.evaluation import Scores, answer, score
from ontoloc.files import replacing_folder
from ontoloc.nmt import Card, find_model
from ontoloc.nmt.convert import export
from ontoloc.nmt.folder import FUSION
from ontoloc.training.card import data_hash, describe, write_seen
from ontoloc.training.job import Job
from ontoloc.training.modules import module_scores
from ontoloc.training.result import TrainResult
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.inputs import save_memory
from ontoloc.translation.tuning import tune

SCRIPTED = "module.pt"


def finish(job: Job) -> TrainResult:
    workspace = job.workspace
    base = find_model(job.generic_model, *job.languages, job.observer)
    before = _validate(job, job.generic_model)
    card = Card(workspace.output.name, *job.languages, reads_context=job.settings.joint.context)

    with replacing_folder(workspace.output) as folder:
        _assemble(job, folder, workspace.result(3), workspace.result(3), card)
        # Before tuning, so that both models have a ranker which has not seen these labels.
        after = _validate(job, str(folder))
        kept_base = after.exact + after.chrf < before.exact + before.chrf
        if kept_base:
            job.observer.warn(
                f"Training made the model worse on the validation labels (exact match {before.exact:.1f} to "
                f"{after.exact:.1f}, chrF {before.chrf:.1f} to {after.chrf:.1f}), "
                "so it keeps the base's weights."
            )
            card = replace(card, reads_context=base.card.reads_context)
            _assemble(job, folder, job.generic_model, workspace.result(2), card)
        known = job.validation.context(job.training)
        tuning = tune(
            *job.languages, _engine_settings(job, str(folder)), job.validation.pairs, known, job.observer
        )
        result = TrainResult(
            folder=workspace.output,
            base=job.base,
            training_pairs=len(job.training),
            validation_pairs=len(job.validation),
            before=before,
            after=after,
            kept_base=kept_base,
            tuned_exact=100 * tuning.exact,
            beta_d=tuning.beta,
            fused=tuning.fused,
            module_pretrained=module_scores(job, 2),
            module_final=module_scores(job, 2 if kept_base else 3),
        )
        _document(job, folder, card, result)
        workspace.check_output()  # something may have been put there since the start
    return result


def _assemble(job: Job, folder: Path, translator: str | Path, module: Path, card: Card) -> None:
    with job.observer.task("Stage 4: exporting"):
        shutil.rmtree(folder)
        network = job.load(translator)
        network.save(folder)
        export(network, folder)
        shutil.copytree(module / FUSION, folder / FUSION)
        export_module(read_module(folder / FUSION).network, folder / FUSION / SCRIPTED)
        card.save(folder)


def _validate(job: Job, model: str) -> Scores:
    engine = Engine(*job.languages, _engine_settings(job, model), job.observer)
    return score(job.validation, answer(engine, job.validation, job.training))


def _engine_settings(job: Job, model: str) -> EngineSettings:
    return EngineSettings(model, job.settings.device, lexicons=job.settings.lexicons)


def _document(job: Job, folder: Path, card: Card, result: TrainResult) -> None:
    pairs = [*job.training.pairs, *job.validation.pairs]
    save_memory(folder, pairs)
    write_seen(folder, (pair.source for pair in pairs), job.base)
    record = {key: value for key, value in result.as_json().items() if key != "folder"}
    hashes = {"training": data_hash(job.training.pairs), "validation": data_hash(job.validation.pairs)}
    settings = describe(replace(job.settings, corpus=tuple(job.corpus.files())))
    replace(card, training=record | {"sha256": hashes, "settings": settings}).save(folder)
