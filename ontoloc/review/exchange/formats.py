"""Choosing the writer or the reader."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from ontoloc.concepts import Vocabulary
from ontoloc.errors import InputError, OutputError
from ontoloc.files import replacing
from ontoloc.ledger import Decision, Row
from ontoloc.review.exchange import babelon, download, sheet, tbx, workbook, xliff
from ontoloc.review.exchange.items import Item, items_of
from ontoloc.terminology.formats.babelon import recognises as is_babelon
from ontoloc.terminology.markup import root_name


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"
    XLIFF = "xliff"
    TBX = "tbx"


_WRITERS: Mapping[Format, Callable[[Sequence[Item], Path], None]] = {
    Format.XLSX: workbook.write,
    Format.CSV: sheet.write_csv,
    Format.XLIFF: xliff.write,
    Format.TBX: tbx.write,
}


def export_rows(rows: Sequence[Row], vocabulary: Vocabulary, path: Path, format: Format | str) -> None:
    """Write the rows that are not retired, doubtful ones first."""
    items = items_of(rows, vocabulary)
    with replacing(path) as scratch:
        try:
            _WRITERS[Format(format)](items, scratch)
        except OverflowError as error:
            raise OutputError(path, str(error)) from error


def read_decisions(path: Path, language: str) -> list[Decision]:
    """What was decided about ``language`` in a returned file. A row left as it was sent decides nothing."""
    decisions = _read(path, language)
    return [
        replace(decision, key=decision.key._replace(language=language), origin=str(path))
        for decision in decisions
        if decision.key.language.lower() == language.lower()
    ]


def _read(path: Path, language: str) -> list[Decision]:
    if path.suffix.lower() in (".html", ".htm"):
        raise InputError(
            path, "is a page, and holds no decisions: open it, download them, and give that file"
        )
    if (root := root_name(path)) == "xliff":
        return xliff.read(path)
    if root:
        raise InputError(path, f"is XML, but <{root}> and not XLIFF: decisions cannot be read from it")
    if download.recognises(path):
        return download.read(path)
    return babelon.read(path) if is_babelon(path, "en", language) else sheet.read(path, language)
