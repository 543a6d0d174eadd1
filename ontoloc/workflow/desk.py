"""``review``, ``export`` and ``status``: the ledger as it stands, with no model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ontoloc.concepts import Role
from ontoloc.errors import InputError, OutputError, UsageError
from ontoloc.languages import covers, parse_language
from ontoloc.ledger import Key, Row, decide, editing, read_ledger
from ontoloc.progress import SILENT, Observer
from ontoloc.review import Mode, Overview, serve
from ontoloc.review.exchange import Format, export_rows, is_exported_termbase, read_decisions
from ontoloc.workflow.coverage import measure
from ontoloc.workflow.job import Job, is_same_file
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.opening import current_rows, open_to_read
from ontoloc.workflow.places import beside, follow_up, ledgers_of, stem
from ontoloc.workflow.project import Project
from ontoloc.workflow.publication import publication
from ontoloc.workflow.results import Desk, Export, Status, models_of

_FORMATS = {".xlf": Format.XLIFF, **{f".{format}": format for format in Format}}


@contextmanager
def review(
    job: Job, observer: Observer = SILENT, *, glossary: Path | None = None, port: int = 0, reviewer: str = ""
) -> Iterator[Desk]:
    """Serve the page until the block ends."""
    project = open_to_read(job, observer)
    (language,) = project.languages
    with editing(language.ledger) as ledger:
        rows = current_rows(project, language)
        project.store(language, ledger, rows, Memo.parse(ledger.settings, language.ledger))
    command = follow_up("apply", project.job, language.target, language.ledger)
    model = models_of(list(rows.values()))
    overview = Overview(job.file.name, project.source, language.target, model, Mode.REVIEW, {}, command)
    glossary = glossary or beside(job.file, language.target, ".glossary.tsv")
    vocabulary = project.original.vocabulary
    with serve(
        language.ledger, vocabulary, overview, glossary=glossary, port=port, reviewer=reviewer
    ) as address:
        yield Desk(address, glossary, command)


def export(
    job: Job,
    format: Format | str | None,
    path: Path | None = None,
    observer: Observer = SILENT,
    *,
    undecided: bool = False,
) -> Export:
    named = _FORMATS.get(path.suffix.lower()) if path else None
    format = Format(format or named or Format.XLSX)
    if named and named is not format:
        raise UsageError(f"{path} would not hold what its name says: give --format {named}, or another name")
    project = open_to_read(job, observer)
    (language,) = project.languages
    rows = current_rows(project, language)
    suffix = "xlf" if format is Format.XLIFF else format.value
    path = path or language.ledger.with_name(f"{stem(language.ledger)}.review.{suffix}")
    if path.exists():
        _check_replaceable(path, project, rows)
    chosen = [row for _, row in sorted(rows.items()) if not row.retired and not (undecided and row.decided)]
    export_rows(chosen, project.original.vocabulary, path, format)
    command = follow_up("apply", project.job, language.target, language.ledger, path)
    return Export(path, len(chosen), "" if format is Format.TBX else command)


def status(job: Job, observer: Observer = SILENT) -> list[Status]:
    """Without targets: each language that has a ledger, or labels in the file."""
    listed = job.targets or _languages_with_ledgers(job)
    project = open_to_read(replace(job, targets=listed), observer, optional=listed)
    found = []
    for language in project.languages:
        rows = current_rows(project, language)
        corrections = len(publication(rows, language.sources).corrections)
        ledger = language.ledger if language.ledger.exists() else None
        found.append(measure(rows, language.sources, corrections, ledger))
    if not job.targets:
        others = [tag for tag in _languages_in(project) if not any(covers(target, tag) for target in listed)]
        found += (measure({}, project.original.sources(tag), 0, None) for tag in others)
    return sorted(found, key=lambda one: one.language)


def _languages_with_ledgers(job: Job) -> tuple[str, ...]:
    if job.ledger:
        return tuple(dict.fromkeys(key.language for key in read_ledger(job.ledger).rows))[:1]
    return tuple(
        dict.fromkeys(parse_language(memo.target) for _, memo in ledgers_of(job.file) if memo.target)
    )


def _languages_in(project: Project) -> list[str]:
    """``de-CH`` is counted with ``de`` where the file has both."""
    concepts = project.original.vocabulary.concepts.values()
    tags = {label.language for concept in concepts for label in concept.labels if label.role is not Role.NOTE}
    tags = {tag for tag in tags if not covers(project.source, tag)}
    return sorted(tag for tag in tags if not any(other != tag and covers(other, tag) for other in tags))


def _check_replaceable(path: Path, project: Project, rows: Mapping[Key, Row]) -> None:
    """A reviewer may have saved their work under the name that they were sent."""
    (language,) = project.languages
    kept = (project.job.file, language.ledger, language.memo.output, *(project.selection.existing or ()))
    if any(file and is_same_file(path, file) for file in kept):
        raise OutputError(path, "is one of the vocabulary's own files: choose another name with -o")
    if not path.stat().st_size or is_exported_termbase(path):
        return
    try:
        outcome = decide(rows, read_decisions(path, language.target))
    except InputError as error:
        raise OutputError(
            path, "exists, and is not an earlier export: delete it, or choose another name"
        ) from error
    if any(rows.get(key) != row for key, row in outcome.rows.items()) or outcome.conflicts:
        raise OutputError(path, "holds decisions that are not in the ledger: apply it first, or delete it")
