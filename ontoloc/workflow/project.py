"""A vocabulary with its ledgers and its output, opened for one command."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ontoloc.errors import InputError, OutputError, UsageError
from ontoloc.files import reading
from ontoloc.ledger import Key, Ledger, Row, decide
from ontoloc.ledger.rows import checksum
from ontoloc.ontology import Earlier, read_document
from ontoloc.progress import Observer
from ontoloc.workflow.babelon import BabelonTable
from ontoloc.workflow.edits import History, digest, digest_of_rows, take_edits
from ontoloc.workflow.job import Job, Selection, is_same_file
from ontoloc.workflow.memo import Memo, check_languages, completed, read_options
from ontoloc.workflow.originals import Ontology, Original
from ontoloc.workflow.places import TABLE_SUFFIXES
from ontoloc.workflow.releases import Reconciled, reconcile
from ontoloc.workflow.sources import Sources


@dataclass(frozen=True)
class Language:
    ledger: Path
    memo: Memo  # as it was when the command began
    sources: Sources

    @property
    def target(self) -> str:
        return self.sources.target


class Project:
    def __init__(self, job: Job, ledgers: Mapping[str, Path], observer: Observer) -> None:
        memos = {target: Memo.read(path) for target, path in ledgers.items()}
        self.job = job
        self.observer = observer
        self.selection = _selection(job, memos.values())
        self.source = self.selection.source or "en"
        for target, memo in memos.items():
            check_languages(self.source, target, ledgers[target], memo)
        self.input_digest = file_digest(job.file) if job.in_place else ""
        self.original = self._read(tuple(ledgers))
        self.languages = [Language(ledgers[to], memos[to], self.original.sources(to)) for to in ledgers]
        self._outputs: dict[Path, tuple[str, Earlier]] = {}
        self._said: set[str] = set()

    def rows(self, language: Language, ledger: Ledger, output: Path | None = None) -> Reconciled:
        """The ledger's rows, with the edits in the output taken in and in line with the input."""
        for warning in ledger.warnings:
            self.warn(warning)
        memo = Memo.parse(ledger.settings, language.ledger)
        rows = ledger.rows_in(language.target)
        rows_deleted = digest_of_rows(rows.values()) != memo.labels
        for path in dict.fromkeys(path.resolve() for path in (memo.output, output) if path):
            recorded = memo.output is not None and is_same_file(path, memo.output)
            shown = memo.output if recorded else output
            if shown and not (recorded and not rows_deleted and self.is_unchanged(shown, memo)):
                self._take_edits(rows, language, shown, memo, recorded, rows_deleted)
        was_output = memo.output is not None and is_same_file(memo.output, self.job.file)
        reconciled = reconcile(rows, language.sources, was_output)
        for warning in reconciled.warnings:
            self.warn(f"{self.job.file}: {warning}")
        return reconciled

    def store(
        self,
        language: Language,
        ledger: Ledger,
        rows: Mapping[Key, Row],
        memo: Memo,
        *,
        written: bool = False,
    ) -> None:
        """``written`` says that the output is being made from these rows."""
        if not written:
            rows = {**_still_in_output(ledger.rows_in(language.target), rows), **rows}
        ledger.replace_rows(language.target, rows)
        selection = replace(self.selection, source=self.source)
        memo = replace(
            memo, target=language.target, selection=selection, labels=digest_of_rows(rows.values())
        )
        ledger.settings = replace(memo, input=memo.input or self.job.file).settings(language.ledger)

    def is_unchanged(self, output: Path, memo: Memo) -> bool:
        return bool(memo.written) and output.is_file() and file_digest(output) == memo.written

    def has_written(self, output: Path) -> bool:
        """Whether a ledger names the file as its output."""
        outputs = (language.memo.output for language in self.languages)
        return any(path and is_same_file(path, output) for path in outputs)

    def earlier(self, output: Path, labels_only: bool) -> Earlier | None:
        """What an output holds now, if it exists."""
        if is_same_file(output, self.job.file):
            return self.original.block
        if not output.is_file() or not output.stat().st_size:
            return None
        now = file_digest(output)
        if self._outputs.get(output, ("",))[0] != now:
            targets = [language.target for language in self.languages]
            try:
                with self.observer.task(f"Reading {output.name}"):
                    self._outputs[output] = now, self.original.read_back(output, targets, labels_only)
            except InputError as error:
                advice = (
                    "It may hold edits: mend it, or delete it to have it written again"
                    if self.has_written(output)
                    else "It is not overwritten: choose another output with -o"
                )
                raise OutputError(output, f"{error.cause}. {advice}", error.line) from error
        return self._outputs[output][1]

    def warn(self, message: str) -> None:
        self._say(self.observer.warn, message)

    def _say(self, tell: Callable[[str], None], message: str) -> None:
        """Once, although the rows are worked out again before each save."""
        if message not in self._said:
            self._said.add(message)
            tell(message)

    def _read(self, targets: Sequence[str]) -> Original:
        if self.job.file.suffix.lower() in TABLE_SUFFIXES:
            if self.job.in_place:
                raise UsageError(
                    f"{self.job.file} has no place for a marker, so it cannot be filled in place"
                )
            return BabelonTable.read(self.job.file, self.source)
        reopen = targets if self.job.in_place else ()
        return Ontology(
            read_document(self.job.file, read_options(self.selection), self.observer, reopen=reopen)
        )

    def _take_edits(
        self,
        rows: dict[Key, Row],
        language: Language,
        output: Path,
        memo: Memo,
        recorded: bool,
        rows_deleted: bool,
    ) -> None:
        earlier = self.earlier(output, memo.labels_only)
        labels = [label for label in earlier.labels if label.language == language.target] if earlier else []
        stamp = stamps(earlier).get(language.target, "")
        if earlier is None or not (labels or stamp):
            return
        current = recorded and stamp in ("", memo.stamp)
        untouched = stamp == digest((label.subject, checksum(label.text)) for label in labels)
        if untouched and not current and rows:
            return
        history = History(current, untouched, current and rows_deleted)
        edits = take_edits(rows, language.sources, labels, history)
        if edits.unplaced:
            label = edits.unplaced[0]
            cause = (
                f"'{label.text}' on {label.subject} translates nothing: move it to the input, or delete it"
            )
            raise OutputError(output, cause)
        if edits.count and not rows:
            self.warn(f"{output} has no ledger. Its labels are kept, for review; delete it to start afresh.")
        elif edits.count:
            self._say(self.observer.note, f"Edits found in {output}: {edits.count:,}.")
        if edits.deleted_rows:
            self.warn(
                f"{language.ledger}: deleted rows, whose labels now count as rejected: {edits.deleted_rows:,}"
            )
        for clash in edits.clashes:
            self.warn(f"{output}: {clash}")
        rows.update(edits.rows)
        if not self.is_unchanged(output, memo):
            outcome = decide(rows, self.original.verdicts(output, language.target))
            rows.update(outcome.rows)
            for conflict in outcome.conflicts:
                self.warn(str(conflict))


def _still_in_output(stored: Mapping[Key, Row], rows: Mapping[Key, Row]) -> dict[Key, Row]:
    """Proposals whose source has gone. Without its row, such a label would pass for a person's addition."""
    carried = {(key.subject, rows[key].published) for key in rows.keys() - stored.keys()}
    gone = (stored[key] for key in stored.keys() - rows.keys())
    return {
        row.key: replace(row, retired=True, pending=False)
        for row in gone
        if row.published and not row.touched and (row.key.subject, row.published) not in carried
    }


def _selection(job: Job, memos: Iterable[Memo]) -> Selection:
    selection = completed(job.selection, *(memo.selection for memo in memos))
    companions = tuple(path for path in selection.existing or () if not is_same_file(path, job.file))
    for path in companions:
        if job.selection.existing is None and not path.exists():
            raise InputError(
                path,
                "is missing, and the ledger counts on its labels: give --existing with its new name, "
                f"or --existing {job.file} to go on without it",
            )
    return replace(selection, existing=companions)


def stamps(earlier: Earlier | None) -> dict[str, str]:
    """The marker's stamp has a digest for each language."""
    parts = earlier.stamp.split("+") if earlier and earlier.stamp else ()
    return dict(part.partition(":")[::2] for part in parts)


def file_digest(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
