"""Finding a table's header, and streaming the rows below it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.tables.columns import Column, heading_language, positions
from ontoloc.tables.delimited import SEPARATORS, Record, records, split_line
from ontoloc.tables.encoding import open_text
from ontoloc.tables.workbooks import is_workbook, sheets

_TOP_ROWS = 100  # a header is looked for among these


@dataclass(frozen=True)
class Table:
    header: Sequence[str]  # as written; empty for a bare table
    columns: Mapping[str, int]  # the position of each wanted column that is there
    rows: Iterator[Record]  # line number and cells, as many as the header has; empty rows are left out
    separator: str = ""  # empty for a workbook, as is the encoding
    encoding: str = ""

    def named(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The rows with their wanted cells by name. ``rows`` is faster."""
        for line, cells in self.rows:
            yield line, {name: cells[index] for name, index in self.columns.items()}


class MissingColumnsError(InputError):
    """No row has the headings that the caller needs."""


@contextmanager
def read_table(
    path: Path, columns: Sequence[Column], languages: Sequence[str] = (), *, bare: bool = False
) -> Iterator[Table]:
    """Open the table that has these columns. Cells are text, exactly as written.

    ``languages`` are those of the cells: they let a file in their Windows code page be read.
    With ``bare``, a table that consists of just the required columns needs no header.
    """
    if is_workbook(path):
        yield _from_workbook(path, columns, bare)
    else:
        with open_text(path, languages) as text:
            yield _from_text(path, text, text.encoding, columns, bare)


def _from_workbook(path: Path, columns: Sequence[Column], bare: bool) -> Table:
    tops: list[Record] = []
    found: list[Table] = []
    filled: list[tuple[list[Record], Iterator[Record]]] = []
    for rows in sheets(path):
        top = list(islice(rows, _TOP_ROWS))
        tops += top
        filled += [(top, rows)] if top else []
        for number, header in top:
            if places := _match(path, number, header, columns):
                found.append(
                    Table(header, places, _tidy(path, chain(top[number:], rows), header, len(header)))
                )
                break
    if len(found) > 1:
        raise InputError(path, "has several sheets with the wanted columns: save each as a file of its own")
    if found:
        return found[0]
    if bare and len(filled) == 1 and (places := _bare(tops, columns)):
        return Table((), places, _tidy(path, chain(*filled[0]), (), len(places)))
    raise _missing(path, tops, columns)


def _from_text(
    path: Path, lines: Iterator[str], encoding: str, columns: Sequence[Column], bare: bool
) -> Table:
    top = list(islice(lines, _TOP_ROWS))
    separators = SEPARATORS
    if top and (named := re.fullmatch(r'"?sep=([^"\r\n])"?\W*', top[0], re.IGNORECASE)):
        separators, top[0] = named[1] + SEPARATORS, "\n"
    splits = {mark: list(enumerate((split_line(line, mark) for line in top), 1)) for mark in separators}
    for index in range(len(top)):
        for mark, split in splits.items():
            number, header = split[index]
            if places := _match(path, number, header, columns):
                spaced = top[index].count(mark + " ") == top[index].count(mark) > 0
                rows = records(path, chain(top[number:], lines), number + 1, mark, len(header), spaced)
                return Table(header, places, _tidy(path, rows, header, len(header)), mark, encoding)
    samples = {mark: _sample(path, top, mark, columns) for mark in separators} if bare else {}
    fitting = {mark: places for mark, sample in samples.items() if (places := _bare(sample, columns))}
    if len(fitting) == 1 or "\t" in fitting:
        mark = "\t" if "\t" in fitting else next(iter(fitting))
        rows = records(path, chain(top, lines), 1, mark, len(fitting[mark]))
        return Table((), fitting[mark], _tidy(path, rows, (), len(fitting[mark])), mark, encoding)
    raise _missing(path, sorted(chain(*splits.values()), key=lambda record: record[0]), columns)


def _match(path: Path, number: int, cells: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """The positions of the columns if this row is the header, and otherwise nothing."""
    if not all(positions(column, cells) for column in columns if column.required):
        return {}
    found = {column.name: places for column in columns if (places := positions(column, cells))}
    for name, places in found.items():
        if len(places) > 1:
            headings = " and ".join(f"'{cells[place]}'" for place in places)
            raise InputError(path, f"{headings} could each be the {name} column: rename all but one", number)
    required = [found[column.name][0] for column in columns if column.required]
    return {name: places[0] for name, places in found.items()} if len(set(required)) == len(required) else {}


def _sample(path: Path, top: list[str], separator: str, columns: Sequence[Column]) -> list[Record]:
    """The first records, as far as this separator makes sense of them."""
    sample: list[Record] = []
    with suppress(InputError):
        sample.extend(records(path, iter(top), 1, separator, sum(column.required for column in columns)))
    return sample


def _bare(top: Sequence[Record], columns: Sequence[Column]) -> dict[str, int]:
    """The positions of the required columns if the rows hold these and nothing else."""
    names = [column.name for column in columns if column.required]
    filled = [cells for _, cells in top if "".join(cells).strip()]
    complete = [cells for cells in filled if len(cells) >= len(names)]
    if len(complete) <= len(filled) / 2 or any("".join(cells[len(names) :]).strip() for cells in complete):
        return {}
    # A header that names other languages, or only some of the columns, is no row of terms.
    first = next((cells for cells in complete if all(cells[: len(names)])), complete[0])
    if len(set(map(heading_language, first)) - {None}) > 1:
        return {}
    if any(positions(column, first) for column in columns if column.required):
        return {}
    return {name: index for index, name in enumerate(names)}


def _missing(path: Path, top: Sequence[Record], columns: Sequence[Column]) -> InputError:
    def likeness(cells: Sequence[str]) -> tuple[int, bool]:
        return sum(bool(positions(column, cells)) for column in columns), len(cells) > 1

    filled = [record for record in top if "".join(record[1]).strip()]
    if not filled:
        return MissingColumnsError(path, "is empty")
    number, header = max(filled, key=lambda record: likeness(record[1]))
    wanted = " and ".join(
        " or ".join(f"'{name}'" for name in (column.name, *column.aliases[:1]))
        for column in columns
        if column.required and not positions(column, header)
    )
    has = ", ".join(repr(cell[:40]) for cell in header[:20] if cell)
    return MissingColumnsError(path, f"needs a header with {wanted}, but has {has}", number)


def _tidy(path: Path, rows: Iterator[Record], header: Sequence[str], width: int) -> Iterator[Record]:
    for record in rows:
        number, cells = record
        if not (cells and cells[0].strip()) and not "".join(cells).strip():
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                cause = f"has {len(cells)} cells, not {width}: quote a cell that holds the separator"
                raise InputError(path, cause, number)
            cells[:] = cells[:width] + [""] * (width - len(cells))
        if cells != header:  # files that were joined repeat it
            yield record
