"""The ledger as open pages see it: the steps that they take, and what has changed since they last asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import NamedTuple

from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.ledger import Decision, Key, Row, State, decide, editing
from ontoloc.ledger.deciding import unwritten
from ontoloc.ledger.storing import load


class Refusal(NamedTuple):
    key: Key | None
    message: str


@dataclass(frozen=True)
class _Step:
    before: Mapping[Key, Row | None]
    after: Mapping[Key, Row]
    refusals: Sequence[Refusal]


class Session:
    """A page that missed an answer sends its step again, so each step has a name and is taken once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._steps: dict[str, _Step] = {}
        self._changed_in: dict[Key, int] = {}
        self._stamp = self._current_stamp()
        self.rows = load(path).rows
        self.revision = 0

    def refresh(self) -> None:
        """Pick up what anyone has written to the ledger."""
        stamp = self._current_stamp()
        if stamp != self._stamp:
            self._advance(load(self._path).rows)
            self._stamp = stamp

    def changed_since(self, revision: int) -> list[Key]:
        return [key for key, changed in self._changed_in.items() if changed > revision]

    def decide(self, name: str, decisions: Sequence[Decision], seen_comment: str = "") -> Sequence[Refusal]:
        """What is not refused is on disk when this returns."""
        if name not in self._steps:
            with editing(self._path) as ledger:
                rows = ledger.rows
                outcome = decide(rows, [_keeping_comment(one, rows, seen_comment) for one in decisions])
                before = {key: rows.get(key) for key in outcome.rows}
                rows.update(outcome.rows)
            refusals = [Refusal(one.decision.key, one.message) for one in outcome.conflicts]
            self._steps[name] = _Step(before, outcome.rows, refusals)
            self._advance(rows)
        return self._steps[name].refusals

    def undo(self, name: str, undone: str) -> Sequence[Refusal]:
        """Put back exactly what a step changed, except in rows that someone has decided on since."""
        if name not in self._steps:
            step = self._steps.get(undone, _Step({}, {}, ()))
            with editing(self._path) as ledger:
                refusals = [
                    Refusal(key, "cannot be undone, because the ledger has changed since.")
                    for key, after in step.after.items()
                    if not _restore(ledger.rows, step.before[key], after)
                ]
            self._steps[name] = _Step({}, {}, refusals)
            self._advance(ledger.rows)
        return self._steps[name].refusals

    def _advance(self, rows: dict[Key, Row]) -> None:
        self.revision += 1
        old = self.rows
        changed = [key for key, row in rows.items() if row is not old.get(key) and row != old.get(key)]
        self._changed_in.update(dict.fromkeys([*changed, *old.keys() - rows.keys()], self.revision))
        self.rows = rows

    def _current_stamp(self) -> tuple[int, int, int]:
        if not self._path.exists():
            raise InputError(self._path, "there is no such ledger: ontoloc translate writes it")
        with reading(self._path):
            status = self._path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino


def _keeping_comment(decision: Decision, rows: Mapping[Key, Row], seen_comment: str) -> Decision:
    """A comment replaces only the one that its author saw."""
    row = rows.get(decision.key)
    if decision.comment is None or row is None or row.comment in ("", seen_comment, decision.comment):
        return decision
    return replace(decision, comment=" | ".join(filter(None, (row.comment, decision.comment))))


def _restore(rows: dict[Key, Row], before: Row | None, after: Row) -> bool:
    if before == after:
        return True
    now = rows.get(after.key)
    old = {
        field.name: getattr(before, field.name)
        for field in fields(Row)
        if before and getattr(before, field.name) != getattr(after, field.name)
    }
    guarded = ("comment",) if "comment" in old else ("text", "state", "unread")
    if now is None or any(getattr(now, name) != getattr(after, name) for name in guarded):
        return False
    if before:
        rows[now.key] = replace(now, **old)
    elif now.published or now.comment:
        # Without its row, a synonym that has reached the output would come back as a person's edit.
        rows[now.key] = unwritten(now, State.REJECTED)
    else:
        del rows[now.key]
    return True
