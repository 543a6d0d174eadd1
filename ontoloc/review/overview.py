"""What the page says about the run as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ontoloc.ledger.rows import Key, Row, State


class Mode(StrEnum):
    TRANSLATE = "translate"
    AUDIT = "audit"  # the rows are the file's own translations
    REVIEW = "review"


class Change(StrEnum):
    """What a run did to a row."""

    ADDED = "added"
    CHANGED = "changed"
    SOURCE_CHANGED = "source-changed"
    REMOVED = "removed"
    KEPT = "kept"
    UNTRANSLATED = "untranslated"


@dataclass(frozen=True)
class Overview:
    title: str  # the name of the vocabulary's file
    source: str
    target: str
    model: str = ""
    mode: Mode = Mode.TRANSLATE
    changes: Mapping[Key, Change] = field(default_factory=dict)  # needed only where the row cannot tell
    apply_command: str = ""  # the page adds the name of the file that it downloads

    def change(self, row: Row) -> Change:
        if known := self.changes.get(row.key):
            return known
        if row.retired:
            return Change.REMOVED
        if row.state is State.UNTRANSLATED:
            return Change.UNTRANSLATED
        if row.state is State.REOPENED and row.previous_source:
            return Change.SOURCE_CHANGED
        if self.mode is Mode.REVIEW and not row.adopted:  # with no run to report on, compare with the input
            return Change.CHANGED if row.previous else Change.ADDED
        return Change.KEPT
