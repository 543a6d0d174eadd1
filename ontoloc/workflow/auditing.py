"""``audit``: doubts about the translations that a vocabulary already has. Only the report is written."""

from collections.abc import Iterator
from pathlib import Path

from ontoloc.concepts import Pair, Role
from ontoloc.errors import InputError, OutputError
from ontoloc.files import replacing
from ontoloc.ledger import Key, Row
from ontoloc.progress import SILENT, Observer
from ontoloc.proposals import Proposal
from ontoloc.review import Mode, Overview, write_report
from ontoloc.workflow import proposing
from ontoloc.workflow.job import Job, Selection
from ontoloc.workflow.opening import current_rows, open_to_read
from ontoloc.workflow.places import AUDIT, beside, check_writable, follow_up
from ontoloc.workflow.results import Audit
from ontoloc.workflow.sources import Sources
from ontoloc.workflow.translating import Engines


def audit(job: Job, engines: Engines, report: Path | None = None, observer: Observer = SILENT) -> Audit:
    project = open_to_read(job, observer, optional=job.targets)
    (language,) = project.languages
    sources = language.sources
    report = report or beside(job.file, language.target, AUDIT)
    check_writable(report)
    if report.exists() and report.suffix.lower() not in (".html", ".htm"):
        raise OutputError(report, "exists, and is not a report: choose another name with -o")
    pairs = _translated(sources)
    if not pairs:
        cause = f"has no {language.target} labels to audit; name a file that holds them with --existing"
        raise InputError(job.file, cause)
    trusted = project.original.trusted(current_rows(project, language), sources)
    engine = engines(project.source, language.target)
    verdicts = engine.judge(list(pairs.values()), proposing.context({}, sources, trusted))
    rows = [_row(key, project.source, verdict) for key, verdict in zip(pairs, verdicts, strict=True)]
    rows.sort(key=lambda row: (row.confidence, row.key))
    command = follow_up("apply", project.job, language.target, language.ledger, *_options(job.selection))
    overview = Overview(
        job.file.name, project.source, language.target, engine.model_name, Mode.AUDIT, {}, command
    )
    with replacing(report) as scratch:
        write_report(scratch, rows, sources.vocabulary, overview)
    return Audit(language.target, rows, report)


def _options(selection: Selection) -> Iterator[str]:
    """An audit writes no ledger that would remember how the vocabulary was read."""
    given = {
        "--from": [selection.source] if selection.source else [],
        "--existing": selection.existing or (),
        "--property": selection.properties or (),
        "--context": [f"{address}={file}" for address, file in (selection.contexts or {}).items()],
    }
    for option, values in given.items():
        for value in values:
            yield from (option, str(value))


def _translated(sources: Sources) -> dict[Key, Pair]:
    """Preferred labels only: a synonym in one language is not the translation of one in another."""
    pairs = {}
    for key, label in sources.wanted.items():
        name = sources.vocabulary.concepts[key.subject].name(sources.target)
        if label.role is Role.PREFERRED and name and name.strip():
            pairs[key] = Pair(key.source, name, key.subject)
    return pairs


def _row(key: Key, source: str, verdict: Proposal) -> Row:
    return Row(
        key,
        source,
        verdict.text,
        confidence=verdict.confidence,
        reason=verdict.reason,
        alternatives=verdict.alternatives,
        flags=verdict.flags,
        model_score=verdict.model_score,
        fusion_score=verdict.fusion_score,
    )
