"""Changing a ledger that other processes may be changing too."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ontoloc.errors import OutputError
from ontoloc.files import cache_folder, reading, replacing, writing
from ontoloc.ledger.deciding import Outcome, decide
from ontoloc.ledger.reading import read_ledger
from ontoloc.ledger.rows import Decision, Key, Row
from ontoloc.ledger.table import Ledger
from ontoloc.ledger.writing import header_line, row_line

_PATIENCE_SECONDS = 600
_REMEMBERED_FILES = 8
_REMEMBERED_LINES = 200_000

_Lines = dict[Key, tuple[Row, bytes]]


class _UnchangedError(Exception):
    """Leaves the file as it is, with its time of change."""


@dataclass
class _Stored:
    """A file as it was last read or written, so that the next change parses and formats only what is new."""

    digest: bytes
    ledger: Ledger
    lines: _Lines = field(default_factory=dict)


_stored: dict[Path, _Stored] = {}


def record(path: Path, decisions: Iterable[Decision]) -> Outcome:
    """Take decisions into the ledger. They are on disk when this returns."""
    with editing(path) as ledger:
        outcome = decide(ledger.rows, decisions)
        ledger.rows.update(outcome.rows)
    return outcome


@contextmanager
def editing(path: Path) -> Iterator[Ledger]:
    """Yield the ledger as it is now, empty if there is none, and save it. Other writers wait meanwhile."""
    with locked(path):
        ledger = load(path)
        yield ledger
        save(path, ledger)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    name = hashlib.sha256(bytes(path.resolve()).lower()).hexdigest()[:32]
    lock = FileLock(cache_folder() / "locks" / name, timeout=_PATIENCE_SECONDS)
    try:
        with writing(Path(lock.lock_file)):
            try:
                lock.acquire()
            except Timeout as error:
                raise OutputError(path, "is being written by another ontoloc process") from error
        yield
    finally:
        lock.release()


def load(path: Path) -> Ledger:
    """The caller's own copy of the ledger, empty if there is none."""
    if not path.exists():
        return Ledger()
    digest = _digest(path)
    stored = _stored.get(path)
    if stored is None or stored.digest != digest:
        stored = _remember(path, _Stored(digest, read_ledger(path)))
    return _copy(stored.ledger)


def save(path: Path, ledger: Ledger) -> None:
    """For the holder of the lock, after ``load``. An empty ledger gets no new file."""
    if not (ledger.rows or ledger.settings or path.exists()):
        return
    stored = _stored.get(path)
    known = stored.lines if stored and stored.ledger.extra_columns == ledger.extra_columns else {}
    lines: _Lines = {}
    digest = hashlib.sha1()
    with suppress(_UnchangedError), replacing(path) as scratch, scratch.open("wb") as file:
        for line in _lines(ledger, known, lines):
            digest.update(line)
            file.write(line)
        now = _digest(path) if path.exists() else None
        if now == digest.digest():
            raise _UnchangedError
        if stored and now and now != stored.digest:  # an editor takes no lock
            raise OutputError(path, "was changed by another program just now: run the command again")
    _remember(path, _Stored(digest.digest(), replace(_copy(ledger), warnings=()), lines))


def _lines(ledger: Ledger, known: _Lines, made: _Lines) -> Iterator[bytes]:
    yield header_line(ledger)
    for key in sorted(ledger.rows):
        row, entry = ledger.rows[key], known.get(key)
        if entry is None or entry[0] is not row:
            entry = row, row_line(row, ledger.extra_columns)
        if len(made) < _REMEMBERED_LINES:
            made[key] = entry
        yield entry[1]


def _copy(ledger: Ledger) -> Ledger:
    return replace(ledger, rows=dict(ledger.rows), settings=dict(ledger.settings))


def _digest(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").digest()


def _remember(path: Path, stored: _Stored) -> _Stored:
    if path not in _stored and len(_stored) >= _REMEMBERED_FILES:
        _stored.clear()
    _stored[path] = stored
    return stored
