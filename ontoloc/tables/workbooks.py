"""The sheets of a workbook, as text."""

from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ontoloc import limits
from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.tables.delimited import Record

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(4) in (_ZIP, _OLD_EXCEL)


def sheets(path: Path) -> Iterator[Iterator[Record]]:
    """Each sheet's rows. A formula counts as the value that the spreadsheet last showed."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with reading(path), path.open("rb") as file:
            if file.read(4) == _ZIP:
                _check_size(path)
            file.seek(0)
            workbook = CalamineWorkbook.from_filelike(file)
        for sheet in sorted(workbook.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
            rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            yield enumerate(([c if type(c) is str else _text(c) for c in row] for row in rows), 1)
    except (CalamineError, BadZipFile) as error:
        raise InputError(path, f"is not a workbook that can be read: {error}") from error


def _check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * path.stat().st_size):
        raise InputError(path, f"unpacks to {unpacked:,} bytes, which is too much for its size")


def _text(cell: object) -> str:
    from python_calamine import CellError

    if isinstance(cell, CellError):  # as the spreadsheet shows it, and never as an empty cell
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)
