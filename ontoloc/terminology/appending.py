"""Adding a term to a glossary that belongs to someone else."""

import codecs
import csv
import io
import re
from pathlib import Path
from threading import Lock

from ontoloc.errors import OutputError
from ontoloc.files import reading, replacing
from ontoloc.ledger.cells import guard
from ontoloc.tables import Table, is_workbook
from ontoloc.terminology.entries import Entry, Kind
from ontoloc.terminology.formats.table import open_terms
from ontoloc.terminology.reading import read_terms

_LOCK = Lock()  # the review server answers each tab in a thread


def append_term(path: Path, source: str, target: str, entry: Entry) -> None:
    """Add a row at the end of a TSV or CSV glossary, in its layout and encoding, unless it is there."""
    if path.suffix.lower() not in (".tsv", ".csv", ".txt", ".tab") or (path.exists() and is_workbook(path)):
        raise OutputError(path, "terms can be added only to a TSV or CSV glossary")
    with _LOCK:
        if not path.exists() or not path.stat().st_size:
            _create(path, source, target)
        if any(known[:3] == entry[:3] for known in read_terms(path, source, target)):
            return
        with open_terms(path, source, target) as table, reading(path):
            old = path.read_bytes()
        text = old.decode(table.encoding)
        ending = next(iter(re.findall(r"\r\n|\r|\n", text)), "\n")
        line = ("" if text.endswith(("\r", "\n")) else ending) + _line(path, table, entry) + ending
        try:
            added = line.encode(_without_mark(table.encoding, old))
        except UnicodeEncodeError as error:
            cause = f"its encoding has no {error.object[error.start]!r}: save it as UTF-8"
            raise OutputError(path, cause) from error
        with replacing(path) as scratch:
            scratch.write_bytes(old + added)


def _create(path: Path, source: str, target: str) -> None:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
    separator, encoding = (",", "utf-8-sig") if path.suffix.lower() == ".csv" else ("\t", "utf-8")
    with replacing(path) as scratch:
        scratch.write_bytes(f"{separator.join((source, target, 'status'))}\n".encode(encoding))


def _line(path: Path, table: Table, entry: Entry) -> str:
    values = {"source": entry.source, "target": entry.target, "gloss": entry.gloss, "iri": entry.concept}
    if entry.kind is not Kind.TERM:
        if "status" not in table.columns:
            raise OutputError(path, f"has no status column in which to mark the term as {entry.kind}")
        values["status"] = entry.kind
    cells = [""] * max(len(table.header), len(table.columns))
    for name, index in table.columns.items():
        cells[index] = guard(values.get(name, ""))
    line = io.StringIO()
    csv.writer(line, delimiter=table.separator).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def _without_mark(encoding: str, start: bytes) -> str:
    """The codec that continues a file: the same byte order, and no second byte-order mark."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if start.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name
