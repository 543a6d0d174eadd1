"""Any bytes give rows as wide as the header, or a message; and what ``csv`` writes comes back."""

import csv
import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ontoloc"]):
    from ontoloc.errors import InputError
    from ontoloc.tables import Column, read_table

COLUMNS = [Column("source", ("en",)), Column("target", ("de",))]
FOLDER = tempfile.TemporaryDirectory()
PATH = Path(FOLDER.name) / "table.csv"


def check(data):
    PATH.write_bytes(data)
    with suppress(InputError), read_table(PATH, COLUMNS, ("de",), bare=True) as table:
        assert all(len(cells) == (len(table.header) or 2) for _, cells in table.rows)

    cells = data[1:].decode("ascii", "ignore").replace("\0", "").split("~")
    cells = ["".join(c for c in cell if c >= " " or c in "\t\r\n") for cell in cells]
    # One quoted cell with the tabs of a whole row in it cannot be told from two stray quotation marks.
    cells = [cell.replace("\t", " ", cell.count("\t") - 1) if "\t" in cell else cell for cell in cells]
    rows = [["x", first, second, "y"] for first, second in zip(cells[::2], cells[1::2], strict=False)]
    text = io.StringIO()
    csv.writer(text, delimiter="\t,;"[sum(data[:1]) % 3]).writerows([["id", "en", "de", "note"], *rows])
    PATH.write_bytes(text.getvalue().encode())
    with read_table(PATH, COLUMNS) as table:
        assert [cells for _, cells in table.rows] == rows


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
