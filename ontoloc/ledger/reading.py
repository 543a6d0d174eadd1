"""Reading a ledger, or any Babelon table."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs

from ontoloc.errors import InputError
from ontoloc.ledger.parsing import RowError, parse_row
from ontoloc.ledger.rows import Key, Row
from ontoloc.ledger.table import BABELON_COLUMNS, FORMAT, OWN_COLUMNS, VERSION_SETTING, Ledger
from ontoloc.tables import Column, Table, read_table

_REQUIRED = ("subject_id", "predicate_id", "source_value", "source_language")
_COLUMNS = (
    *(Column(name, required=name in _REQUIRED) for name in (*BABELON_COLUMNS, *OWN_COLUMNS)),
    Column("checksums", (f"{VERSION_SETTING}=*",), required=False),
)
_LANGUAGE_IN_NAME = re.compile(r"[.-]([a-z]{2,3})(?:-\w+)*\.babelon\b")


def read_ledger(path: Path) -> Ledger:
    """The rows, with whatever people changed in the file already counted as their decisions."""
    rows: dict[Key, Row] = {}
    warnings: list[str] = []
    with babelon_table(path) as table:
        settings = _settings(path, table)
        extra = _extra_columns(table)
        for line, cells in table.rows:
            named = dict.fromkeys((*BABELON_COLUMNS, *OWN_COLUMNS), "")
            named.update((name, cells[index]) for name, index in table.columns.items())
            try:
                row, mended = parse_row(named, [(heading, cells[index]) for heading, index in extra.items()])
            except RowError as error:
                raise InputError(path, str(error), line) from error
            warnings += (f"{path}, line {line}: {damage}" for damage in mended)
            rows[row.key] = _one_of(path, line, rows[row.key], row) if row.key in rows else row
    return Ledger(rows, settings, tuple(extra), tuple(warnings))


def read_settings(path: Path) -> dict[str, list[str]]:
    """The settings alone, without reading the rows."""
    with babelon_table(path) as table:
        return _settings(path, table)


@contextmanager
def babelon_table(path: Path) -> Iterator[Table]:
    languages = [*_LANGUAGE_IN_NAME.findall(path.name), "en"]
    with read_table(path, _COLUMNS, languages) as table:
        yield table


def _settings(path: Path, table: Table) -> dict[str, list[str]]:
    if "checksums" not in table.columns:
        return {}
    heading = table.header[table.columns["checksums"]].strip()
    settings = {name.lower(): values for name, values in parse_qs(heading).items()}
    version = settings.pop(VERSION_SETTING, [""])[0]
    if version != str(FORMAT):
        raise InputError(
            path, f"has ledger format '{version}', but this ontoloc reads {FORMAT}: upgrade ontoloc"
        )
    return settings


def _extra_columns(table: Table) -> dict[str, int]:
    extra: dict[str, int] = {}
    for index, heading in enumerate(table.header):
        if index not in table.columns.values():
            extra[heading if heading.strip() and heading not in extra else f"column {index + 1}"] = index
    return extra


def _one_of(path: Path, line: int, first: Row, second: Row) -> Row:
    """Merging branches in git can double a row."""
    if first == second or not second.touched:
        return first
    if not first.touched:
        return second
    cause = (
        f"a second row decides otherwise on '{first.key.source}' of {first.key.subject}: delete one of them"
    )
    raise InputError(path, cause, line)
