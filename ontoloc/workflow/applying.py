"""``apply``: merge decisions into the ledger, and write the output again. No model is loaded."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ontoloc.concepts import Label, Role
from ontoloc.errors import UsageError
from ontoloc.ledger import Action, Conflict, Decision, Key, Outcome, Row, State, decide
from ontoloc.ledger.deciding import commented
from ontoloc.ledger.rows import checksum
from ontoloc.ontology.names import expand
from ontoloc.progress import SILENT, Observer
from ontoloc.review.exchange import read_decisions
from ontoloc.workflow.job import Job, is_same_file
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.opening import open_translated, without_placeholders
from ontoloc.workflow.project import Language, Project
from ontoloc.workflow.publishing import Destination, destination, publish
from ontoloc.workflow.results import Result
from ontoloc.workflow.sources import Sources


def apply(
    job: Job, files: Sequence[Path] = (), observer: Observer = SILENT, *, approved_only: bool = False
) -> Result:
    decisions = _read(files, job.targets, observer)
    project = open_translated(job, observer, optional=[target for target in decisions if decisions[target]])
    outcomes: dict[str, Outcome] = {}

    def update(language: Language, rows: dict[Key, Row], memo: Memo) -> tuple[dict[Key, Row], Memo]:
        own = [_expanded(decision, language.sources) for decision in decisions[language.target]]
        rows.update((row.key, row) for row in _rows_of_own_labels(own, rows, language.sources))
        outcome = outcomes[language.target] = decide(rows, own)
        rows |= outcome.rows
        for conflict in outcome.conflicts:
            if row := rows.get(conflict.decision.key):
                rows[row.key] = _with_conflict(row, conflict)
        kept = without_placeholders(rows, language)
        if outdated := sum(bool(rows[key].previous) for key in rows.keys() - kept.keys()):
            project.warn(
                f"labels left out until the next translate, as their source has changed: {outdated:,}"
            )
        return kept, memo

    result = publish(project, replace(_destination(project), approved_only=approved_only), update, {})
    languages = {
        target: replace(
            done,
            decisions=len(decisions[target]),
            conflicts=outcomes[target].conflicts,
            overruled=outcomes[target].overruled,
        )
        for target, done in result.languages.items()
    }
    return replace(result, languages=languages)


def _read(files: Sequence[Path], targets: Sequence[str], observer: Observer) -> dict[str, list[Decision]]:
    decisions: dict[str, list[Decision]] = {target: [] for target in targets}
    for file in dict.fromkeys(files):
        found = {target: read_decisions(file, target) for target in targets}
        if not any(found.values()):
            observer.warn(f"{file} holds no decision for {' or '.join(targets)}.")
        for target in targets:
            decisions[target] += found[target]
    return decisions


def _with_conflict(row: Row, conflict: Conflict) -> Row:
    """So that whoever settles it on the review page sees both sides."""
    origin = Path(conflict.decision.origin).name
    return commented(
        row, f"Conflict: {origin} {conflict.message}" if origin else f"Conflict: {conflict.message}"
    )


def _destination(project: Project) -> Destination:
    """Where the last run on this input wrote. Any other place named with -o gets a copy on the side."""
    job = project.job
    memos = [language.memo for language in project.languages]
    last = {
        memo.output for memo in memos if memo.input and memo.output and is_same_file(memo.input, job.file)
    }
    if job.in_place or not last:
        return destination(project, job.output)
    if job.output:
        tracked = any(is_same_file(job.output, path) for path in last)
        return replace(destination(project, job.output), tracked=tracked)
    if len(last) > 1:
        raise UsageError("these languages have an output each: apply them one at a time, or name one with -o")
    (path,) = last
    if is_same_file(path, job.file):
        raise UsageError(f"{job.file} was translated in place: give --in-place again, or -o for a copy")
    # A ledger may come from someone else, so it cannot send the output just anywhere.
    folders = (job.file.parent, project.languages[0].ledger.parent)
    if not any(is_same_file(path.parent, folder) for folder in folders):
        raise UsageError(f"the output was last written to {path}: name it with -o")
    reshaped = job.labels_only is not None and job.labels_only != memos[0].labels_only
    usual = project.original.output_path(job.targets, memos[0].labels_only)
    return destination(project, None if reshaped and is_same_file(path, usual) else path)


def _expanded(decision: Decision, sources: Sources) -> Decision:
    """Another tool's table may shorten IRIs with the vocabulary's own prefixes."""
    key, prefixes = decision.key, sources.vocabulary.prefixes
    if key in sources.wanted or key.subject in sources.vocabulary.concepts:
        return decision
    subject, property_ = expand(key.subject, prefixes), expand(key.property, prefixes)
    return replace(decision, key=key._replace(subject=subject, property=property_))


def _rows_of_own_labels(
    decisions: Iterable[Decision], rows: Mapping[Key, Row], sources: Sources
) -> Iterator[Row]:
    """An audit is about labels of the input, which get a row once someone has decided on them."""
    for decision in decisions:
        key = decision.key
        if (key in rows and not rows[key].retired) or not (source := sources.label(key)):
            continue
        translations = sources.translations(sources.vocabulary.concepts[key.subject])
        label = next((label for label in translations if _is_about(decision, source, label)), None)
        if label:
            former = rows.get(key) or Row(key, sources.source)  # retired when the input got this label
            yield Row(
                key,
                sources.source,
                label.text,
                State.REOPENED,
                previous=former.text,
                rejected=former.rejected,
                comment=former.comment,
                edited=True,
                published=checksum(label.text),
                adopted=True,
            )


def _is_about(decision: Decision, source: Label, label: Label) -> bool:
    unseen = decision.seen is None or decision.action is Action.ADD_SYNONYM
    return label.role is source.role is Role.PREFERRED and (unseen or label.text == decision.seen)
