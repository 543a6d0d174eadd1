"""The commands as Python functions. They never print, and raise ``OntolocError`` for what a user can mend."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from ontoloc import workflow
from ontoloc.config import parse_languages
from ontoloc.errors import UsageError
from ontoloc.languages import parse_language
from ontoloc.ledger import Row
from ontoloc.progress import SILENT, Observer
from ontoloc.review.exchange import Format
from ontoloc.translation import Engine, EngineSettings
from ontoloc.workflow import Audit, Desk, Export, Job, Result, Selection, Status

if TYPE_CHECKING:
    from ontoloc.evaluation import Evaluation
    from ontoloc.training import TrainResult, TrainSettings

AnyPath = str | os.PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
Languages = str | Sequence[str]


class Reading(TypedDict, total=False):
    """How to read a vocabulary. What is left out is as its ledger remembers."""

    source: str
    existing: Paths
    properties: str | Sequence[str]
    contexts: Mapping[str, AnyPath]
    root: str
    notes: bool
    hidden: bool
    deprecated: bool
    foreign: bool
    imports: bool


class Writing(Reading, total=False):
    """Where and how to write it."""

    output: AnyPath
    in_place: bool
    labels_only: bool
    provenance: bool


class Translator:
    """A model with its term files. Each is loaded when a label needs it, and kept until it changes."""

    def __init__(
        self,
        model: AnyPath | None = None,
        *,
        glossaries: Paths = (),
        memories: Paths = (),
        lexicons: Paths = (),
        device: str = "auto",
        fusion: bool = True,
        fast: bool = False,
        observer: Observer = SILENT,
    ) -> None:
        name = None if model is None else os.fspath(model)
        terms = _paths(glossaries), _paths(memories), _paths(lexicons)
        self._settings = EngineSettings(name, device, *terms, fusion=fusion, fast=fast)
        self._observer = observer
        self._kept: dict[tuple[str, str], tuple[list[str], Engine]] = {}

    def _engines(self, source: str, target: str) -> Engine:
        """The one of the last call, unless the model or a term file has changed since."""
        means = list(workflow.means(self._settings))
        if (source, target) not in self._kept or self._kept[source, target][0] != means:
            self._kept[source, target] = means, Engine(source, target, self._settings, self._observer)
        return self._kept[source, target][1]

    def translate(
        self,
        file: AnyPath,
        to: Languages,
        *,
        ledger: AnyPath | None = None,
        redo: bool = False,
        fresh: bool = False,
        dry_run: bool = False,
        **options: Unpack[Writing],
    ) -> Result:
        """Write the vocabulary with the labels that it lacks, and a ledger and a report for each language."""
        job = _job(file, _some(to), ledger, options)
        return workflow.translate(job, self._engines, self._observer, dry_run=dry_run, redo=redo, fresh=fresh)

    def translate_graph(
        self, graph: Any, to: str, *, ledger: AnyPath | None = None, **options: Unpack[Reading]
    ) -> list[Row]:
        """Add the missing labels to an ``rdflib.Graph`` or an owlready2 ontology, and return their rows.

        Without a ledger nothing is written, and a later call takes these labels for people's.
        """
        return workflow.translate_graph(
            graph, parse_language(to), self._engines, _selection(options), _path(ledger)
        )

    def audit(
        self,
        file: AnyPath,
        to: str,
        *,
        report: AnyPath | None = None,
        ledger: AnyPath | None = None,
        **options: Unpack[Reading],
    ) -> Audit:
        """Rank the vocabulary's own translations by doubt, and write the report."""
        job = _job(file, (parse_language(to),), ledger, options)
        return workflow.audit(job, self._engines, _path(report), self._observer)

    def evaluate(self, files: Paths, to: str, *, source: str = "en", fold: int | None = None) -> Evaluation:
        """Hide the files' translations, or one fifth of them, make them anew and compare."""
        from ontoloc import evaluation, training

        test = evaluation.read_dataset(
            _paths(files), parse_language(source), parse_language(to), self._observer
        )
        test = test if fold is None else test.split(fold)[1]
        if not test:
            raise UsageError(f"no translated label is in fold {fold}")
        trial = evaluation.run_trial(test, self._settings, self._observer)
        training.warn_of_seen(trial, self._observer)
        names = trial.model.card.name, trial.base.card.name
        plan = "all" if fold is None else f"fold-{fold}"
        return evaluation.summarise([trial], evaluation.signature(test, plan, *names, self._settings))


def apply(
    file: AnyPath,
    to: Languages,
    decisions: Paths = (),
    *,
    approved_only: bool = False,
    ledger: AnyPath | None = None,
    observer: Observer = SILENT,
    **options: Unpack[Writing],
) -> Result:
    """Merge reviewers' files into the ledger, and write the output again."""
    job = _job(file, _some(to), ledger, options)
    return workflow.apply(job, _paths(decisions), observer, approved_only=approved_only)


def export(
    file: AnyPath,
    to: str,
    format: str | None = None,
    *,
    output: AnyPath | None = None,
    undecided: bool = False,
    ledger: AnyPath | None = None,
    observer: Observer = SILENT,
    **options: Unpack[Reading],
) -> Export:
    """Write the labels, as ``xlsx``, ``csv``, ``xliff`` or ``tbx``, or as ``output`` is named."""
    if format and format not in list(Format):
        raise UsageError(f"unknown format '{format}': choose one of {', '.join(Format)}")
    job = _job(file, (parse_language(to),), ledger, options)
    return workflow.export(job, format, _path(output), observer, undecided=undecided)


def status(
    file: AnyPath,
    to: Languages = (),
    *,
    ledger: AnyPath | None = None,
    observer: Observer = SILENT,
    **options: Unpack[Reading],
) -> dict[str, Status]:
    """Coverage and review progress by language: of those named, or else of all that there are."""
    job = _job(file, parse_languages(to) if to else (), ledger, options)
    return {found.language: found for found in workflow.status(job, observer)}


def open_review(
    file: AnyPath,
    to: str,
    *,
    reviewer: str = "",
    glossary: AnyPath | None = None,
    port: int = 0,
    ledger: AnyPath | None = None,
    observer: Observer = SILENT,
    **options: Unpack[Reading],
) -> AbstractContextManager[Desk]:
    """Serve the review page on the loopback address for as long as the ``with`` block lasts."""
    job = _job(file, (parse_language(to),), ledger, options)
    return workflow.review(job, observer, glossary=_path(glossary), port=port, reviewer=reviewer)


def train(
    files: Paths,
    to: str,
    output: AnyPath,
    *,
    source: str = "en",
    settings: TrainSettings | None = None,
    observer: Observer = SILENT,
) -> TrainResult | None:
    """Adapt a model to the files' translations, and write it to the folder ``output``.

    Under ``torchrun``, only the first process gets a result.
    """
    from ontoloc import training

    languages = parse_language(source), parse_language(to)
    return training.train(
        _paths(files), *languages, Path(output), settings or training.TrainSettings(), observer
    )


def _job(file: AnyPath, targets: tuple[str, ...], ledger: AnyPath | None, options: Mapping[str, Any]) -> Job:
    reading = dict(options)
    output = _path(reading.pop("output", None))
    form = {name: reading.pop(name) for name in ("in_place", "labels_only", "provenance") if name in reading}
    return Job(Path(file), targets, _selection(reading), output, _path(ledger), **form)


def _selection(options: Mapping[str, Any]) -> Selection:
    given = {name: value for name, value in options.items() if value is not None}
    if "source" in given:
        given["source"] = parse_language(given["source"])
    if "existing" in given:
        given["existing"] = _paths(given["existing"])
    if "contexts" in given:
        given["contexts"] = {address: Path(file) for address, file in given["contexts"].items()}
    if properties := given.get("properties"):
        given["properties"] = (properties,) if isinstance(properties, str) else tuple(properties)
    return Selection(**given)


def _some(languages: Languages) -> tuple[str, ...]:
    if not languages:
        raise UsageError("name at least one target language")
    return parse_languages(languages)


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def _paths(paths: Paths) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths))
