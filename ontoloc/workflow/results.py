"""What the jobs report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ontoloc.ledger import Conflict, Key, Row, State
from ontoloc.ledger.rows import checksum
from ontoloc.ontology import Counts
from ontoloc.review import Change

WITHOUT_MODEL = "ontoloc"  # the translator of rows that term files answered before any model was needed


@dataclass(frozen=True)
class Status:
    """How far one language has come."""

    language: str
    concepts: int  # that have a label to translate
    covered: int  # of these, with a preferred label in the language
    own: int  # of these, with a label that people put in the input
    nameless: int  # of those, with only a synonym or an empty label, beside which nothing is proposed
    proposed: int
    approved: int
    unread: int  # of the approved, accepted in bulk
    reopened: int
    rejected: int
    no_equivalent: int
    untranslated: int
    flagged: int  # of the undecided, with a flag
    corrections: int  # to labels of the input, not yet applied to it
    ledger: Path | None

    @property
    def coverage(self) -> float:
        """The percentage of concepts that have a label."""
        return 100 * self.covered / self.concepts if self.concepts else 100.0

    @property
    def reviewed(self) -> float:
        """The percentage of the ledger's wordings that a person has decided on."""
        decided = self.approved + self.rejected + self.no_equivalent
        undecided = self.proposed + self.reopened
        return 100 * decided / (decided + undecided) if undecided else 100.0


@dataclass(frozen=True)
class LanguageResult:
    status: Status
    rows: Sequence[Row] = field(repr=False)
    changes: Mapping[Change, int]
    written: int  # labels in the output
    model: str = ""
    report: Path | None = None
    patch: Path | None = None
    decisions: int = 0
    conflicts: Sequence[Conflict] = ()  # decisions that were not taken in
    overruled: Sequence[Conflict] = ()  # decisions that replaced earlier ones


@dataclass(frozen=True)
class Result:
    """What ``translate`` or ``apply`` did."""

    input: Path
    output: Path
    counts: Counts  # what the input holds that is not translated as it stands
    languages: Mapping[str, LanguageResult]


@dataclass(frozen=True)
class Audit:
    language: str
    rows: Sequence[Row] = field(repr=False)  # the most doubtful first
    report: Path


@dataclass(frozen=True)
class Export:
    path: Path
    rows: int
    apply_command: str  # empty for a format that does not come back


@dataclass(frozen=True)
class Desk:
    """A review page that is being served."""

    address: str
    glossary: Path  # takes the terms that are added on the page
    apply_command: str


def changes(before: Mapping[Key, Row], after: Mapping[Key, Row], removed: Sequence[Row]) -> dict[Key, Change]:
    found = {key: _change(before.get(key), row) for key, row in after.items() if not row.retired}
    return found | {row.key: Change.REMOVED for row in removed}


def models_of(rows: Sequence[Row]) -> str:
    names = {row.proposed_by if row.edited else row.translator for row in rows}
    return ", ".join(sorted(names - {"", WITHOUT_MODEL}))


def tally(changed: Mapping[Key, Change]) -> dict[Change, int]:
    counted = Counter(changed.values())
    return {change: counted[change] for change in Change}


def _change(old: Row | None, row: Row) -> Change:
    if row.state is State.UNTRANSLATED:
        return Change.UNTRANSLATED
    if old is None or (old.pending and not old.text):
        return Change.SOURCE_CHANGED if row.previous_source else Change.ADDED
    if old.text != row.text or (old.published and old.published != checksum(row.text)):
        return Change.CHANGED
    return Change.SOURCE_CHANGED if row.state is State.REOPENED and row.previous_source else Change.KEPT
