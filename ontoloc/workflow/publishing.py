"""Writing the ledgers, the output, the patches and the reports, in an order that survives a kill."""

import glob
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ontoloc.errors import OutputError, UsageError
from ontoloc.files import replacing
from ontoloc.ledger import Key, Ledger, Row, State
from ontoloc.ledger.rows import checksum
from ontoloc.ledger.storing import load, locked, save
from ontoloc.ontology import SUFFIXES, Earlier
from ontoloc.review import Change, Overview, write_report
from ontoloc.workflow import places
from ontoloc.workflow.coverage import measure
from ontoloc.workflow.edits import digest, digest_of_rows
from ontoloc.workflow.job import is_same_file
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.originals import Form
from ontoloc.workflow.project import Language, Project, file_digest, stamps
from ontoloc.workflow.publication import Publication, publication
from ontoloc.workflow.results import LanguageResult, Result, changes, models_of, tally

# Given the rows in line with the input, and the memo, a command says what both are to be.
Update = Callable[[Language, dict[Key, Row], Memo], tuple[dict[Key, Row], Memo]]


@dataclass(frozen=True)
class Destination:
    path: Path
    labels_only: bool
    provenance: bool
    approved_only: bool = False
    tracked: bool = True  # whether it is the ledger's output, and not a copy on the side


@dataclass(frozen=True)
class _Draft:
    """One language, ready to be written."""

    language: Language
    ledger: Ledger
    memo: Memo
    rows: dict[Key, Row]
    removed: Sequence[Row]
    changes: Mapping[Key, Change]
    published: Publication


def destination(project: Project, path: Path | None) -> Destination:
    """The output at ``path``, or under its usual name, in the form that was asked for or is remembered."""
    job = project.job
    memos = [language.memo for language in project.languages if language.memo.output]
    labels_only = job.labels_only
    if job.in_place:
        path, labels_only = job.file, False
    elif labels_only is None:
        labels_only = memos[0].labels_only if memos else project.original.prefers_labels_only
    if not labels_only and not project.original.takes_labels:
        raise UsageError(f"{job.file} cannot hold language tags, so its labels need a file of their own")
    usual = project.original.output_path(job.targets, labels_only)
    if job.output and job.output.suffix.lower() in set(SUFFIXES) - {usual.suffix.lower()}:
        project.warn(
            f"{job.output} gets the syntax of {usual.name}, whatever its suffix: nothing is converted."
        )
    path = path or usual
    provenance = any(memo.provenance for memo in memos) if job.provenance is None else job.provenance
    return Destination(path, labels_only, provenance)


def check(project: Project, output: Destination) -> Earlier | None:
    """Refuse an output that cannot be written, or not without a loss. Returns what has to be carried over."""
    path = output.path
    for file in (path, *(language.ledger for language in project.languages)):
        places.check_writable(file)
    if any(is_same_file(path, file) for file in project.selection.existing or ()):
        raise OutputError(
            path, "is named with --existing, so it is not overwritten: choose an output with -o"
        )
    if project.job.in_place and file_digest(path) != project.input_digest:
        raise OutputError(path, "has changed while it was being translated: run the command again")
    memos = [language.memo for language in project.languages]
    unchanged = any(project.is_unchanged(path, memo) for memo in memos)
    if unchanged and all(memo.alone for memo in memos) and len(memos) == 1:
        return None
    earlier = project.earlier(path, output.labels_only)
    if earlier and not earlier.stamp and _is_strange(project, path):
        raise OutputError(
            path,
            "has no marker and no ledger, so it may be someone's work and is not overwritten. Choose another "
            "output with -o; to keep its labels, name it with --existing too",
        )
    if earlier and not unchanged and (earlier.edited or not (output.tracked or _is_ours(project, earlier))):
        raise OutputError(
            path,
            "has changes that ontoloc did not make, so it is not overwritten. To keep them, give this file "
            "as the input; to drop them, delete it; or choose another output with -o",
        )
    return earlier


def publish(
    project: Project, output: Destination, update: Update, before: Mapping[str, Mapping[Key, Row]]
) -> Result:
    """The ledgers are saved before the output takes its place, so that each of its labels has a row."""
    with ExitStack() as locks:
        for path in sorted(
            {language.ledger.resolve() for language in project.languages} | {output.path.resolve()}
        ):
            locks.enter_context(locked(path))
            _remove_scraps(path)
        earlier = check(project, output)
        drafts = [_draft(project, language, output, update, before) for language in project.languages]
        digests = {draft.language.target: _digest(draft.published) for draft in drafts}
        digests = {**stamps(earlier), **digests}
        form = Form(
            output.labels_only, output.provenance, "+".join(f"{k}:{v}" for k, v in sorted(digests.items()))
        )
        with replacing(output.path) as scratch, project.observer.task(f"Writing {output.path.name}"):
            labels = [(draft.language.sources, draft.published.labels) for draft in drafts]
            project.original.write(scratch, labels, form, earlier)
            written = file_digest(scratch)
            for draft in drafts:
                _save(project, draft, output, written, alone=len(digests) == 1)
        shared = len(digests) > 1
        results = {
            draft.language.target: _report(project, draft, output, shared, written) for draft in drafts
        }
    return Result(project.job.file, output.path, project.original.counts, results)


def preview(project: Project, output: Destination, update: Update) -> Result:
    """What ``publish`` would report, with nothing written."""
    drafts = [_draft(project, language, output, update, {}) for language in project.languages]
    results = {draft.language.target: _result(draft) for draft in drafts}
    return Result(project.job.file, output.path, project.original.counts, results)


def _draft(
    project: Project,
    language: Language,
    output: Destination,
    update: Update,
    before: Mapping[str, Mapping[Key, Row]],
) -> _Draft:
    ledger = load(language.ledger)
    reconciled = project.rows(language, ledger, output.path if output.tracked else None)
    rows, memo = update(language, reconciled.rows, Memo.parse(ledger.settings, language.ledger))
    published = publication(rows, language.sources, output.approved_only)
    for message in published.withheld:
        project.warn(message)
    changed = changes(before.get(language.target, ledger.rows), rows, reconciled.removed)
    if output.tracked:
        published.mark(rows)
    return _Draft(language, ledger, memo, rows, reconciled.removed, changed, published)


def _save(project: Project, draft: _Draft, output: Destination, written: str, alone: bool) -> None:
    memo = draft.memo
    if output.tracked:
        memo = replace(
            memo,
            input=project.job.file,
            output=output.path,
            labels_only=output.labels_only,
            provenance=output.provenance,
            alone=alone,
            stamp=digest_of_rows(draft.rows.values()),
            written=written,
        )
    project.store(draft.language, draft.ledger, draft.rows, memo, written=output.tracked)
    save(draft.language.ledger, draft.ledger)


def _report(
    project: Project, draft: _Draft, output: Destination, shared: bool, written: str
) -> LanguageResult:
    language, job = draft.language, project.job
    named_after = output.path if output.tracked else draft.memo.output or output.path
    report, patch = (
        places.beside(job.file, language.target, suffix)
        if job.in_place
        else places.companion(named_after, language.target, shared, suffix)
        for suffix in (places.REPORT, places.PATCH)
    )
    result = replace(_result(draft), report=report)
    if output.approved_only:
        held = {key: row for key, row in draft.rows.items() if row.adopted or row.state is State.APPROVED}
        covered = measure(held, language.sources, 0, None).covered
        result = replace(result, status=replace(result.status, covered=covered))
    if draft.published.corrections:
        with replacing(patch) as scratch:
            scratch.write_bytes(project.original.patch(draft.published.corrections).encode())
        result = replace(result, patch=patch)
    else:
        with suppress(OSError):
            patch.unlink()
    # After a run that changed nothing, the report still shows what the last one did.
    if written != language.memo.written or not report.exists() or _is_older(report, language.ledger):
        _remove_scraps(report)
        command = places.follow_up("apply", job, language.target, language.ledger)
        overview = Overview(job.file.name, project.source, language.target, result.model)
        rows = {**{row.key: row for row in draft.removed}, **draft.rows}
        with replacing(report) as scratch:
            overview = replace(overview, changes=draft.changes, apply_command=command)
            write_report(scratch, [rows[key] for key in sorted(rows)], project.original.vocabulary, overview)
    return result


def _result(draft: _Draft) -> LanguageResult:
    language, published = draft.language, draft.published
    status = measure(draft.rows, language.sources, len(published.corrections), language.ledger)
    rows = [draft.rows[key] for key in sorted(draft.rows)]
    return LanguageResult(status, rows, tally(draft.changes), len(published.labels), models_of(rows))


def _digest(published: Publication) -> str:
    return digest((row.key.subject, checksum(row.text)) for row in published.labels)


def _is_strange(project: Project, path: Path) -> bool:
    """Of a file without a marker. A table never has one, and a copy of the input holds nothing to lose."""
    if project.has_written(path) or project.languages[0].sources.is_table:
        return False
    return file_digest(path) != file_digest(project.job.file)


def _is_ours(project: Project, earlier: Earlier) -> bool:
    """Whether a copy's labels are as they were stamped or, in a table, wordings that the ledger has had."""
    if project.languages[0].sources.is_table:
        known = {
            (row.key.subject, text)
            for language in project.languages
            for row in load(language.ledger).rows.values()
            for text in (row.text, row.previous, row.proposal, *row.rejected)
        }
        return all((label.subject, label.text) in known for label in earlier.labels)
    return all(
        stamps(earlier).get(language)
        == digest(
            (label.subject, checksum(label.text)) for label in earlier.labels if label.language == language
        )
        for language in {label.language for label in earlier.labels}
    )


def _is_older(first: Path, second: Path) -> bool:
    return first.stat().st_mtime_ns < second.stat().st_mtime_ns


def _remove_scraps(path: Path) -> None:
    """A killed run leaves its scratch file behind. Whoever holds the lock knows that it is not in use."""
    for scrap in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(OSError):
            scrap.unlink()
