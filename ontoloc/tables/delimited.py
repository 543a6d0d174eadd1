"""Splitting text into records, with CSV quoting or, between tabs, without."""

import csv
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ontoloc.errors import InputError

Record = tuple[int, list[str]]  # the line on which it starts, and its cells

SEPARATORS = "\t;,|"


def split_line(line: str, separator: str) -> list[str]:
    """One line by itself, leniently: enough to recognise a header."""
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def records(
    path: Path, lines: Iterator[str], number: int, separator: str, width: int, spaced: bool = False
) -> Iterator[Record]:
    """The records of a table with ``width`` columns, whose next line is line ``number``.

    In a ``spaced`` table, spaces after a separator belong to no cell.
    """
    again: list[str] = []  # lines that a stray quotation mark seemed to join, last first
    opening = separator + '"'
    while line := again.pop() if again else next(lines, ""):
        if not (spaced or ('"' in line and (line[0] == '"' or opening in line))):
            yield number, line.rstrip("\r\n").split(separator)
            number += 1
            continue
        taken = [line]
        cells = _quoted(chain([line], _following(again, lines, taken)), separator, spaced)
        if separator == "\t" and (cells is None or _rows_of_their_own(taken, cells, width)):
            again.extend(reversed(taken[1:]))
            taken, cells = [line], line.rstrip("\r\n").split(separator)
        if cells is None:
            cause = 'a cell that starts with a quotation mark does not end with one: write "a" as """a"""'
            raise InputError(path, cause, number)
        yield number, cells
        number += len(taken)


def _following(again: list[str], lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    while line := again.pop() if again else next(lines, ""):
        taken.append(line)
        yield line


def _quoted(lines: Iterator[str], separator: str, spaced: bool) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True))
    except csv.Error:
        return None


def _rows_of_their_own(lines: list[str], cells: list[str], width: int) -> bool:
    """Whether what looks like one quoted record is several full rows, such as ``"Big data`` and ``12"``."""
    if len(lines) == 1 or any(line.count("\t") != width - 1 for line in lines if line.strip("\r\n")):
        return False
    return len(cells) != width or sum("\n" in cell or "\r" in cell for cell in cells) == 1
