"""Any bytes give a ledger or a message; what is read is stable when written; any text comes back."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ontoloc.ledger", "ontoloc.workflow.memo"]):
    from ontoloc.errors import InputError
    from ontoloc.ledger import Key, Ledger, Row, State, read_ledger, write_ledger
    from ontoloc.ledger.cells import visible
    from ontoloc.workflow.memo import Memo

FOLDER = tempfile.TemporaryDirectory()
PATH = Path(FOLDER.name) / "v.de.babelon.tsv"
ROW = Row(Key("http://example.org/a", "http://example.org/p", "007", "de"), "en", "1-2", confidence=0.5)
write_ledger(PATH, Ledger({ROW.key: ROW}))
CELLS = [line.split(b"\t") for line in PATH.read_bytes().splitlines()]


def check(data):
    mode, *pieces = data.split(b"~")
    if len(mode) % 2:
        damaged(pieces)
    else:
        awkward([piece.decode(errors="ignore").replace("\0", "") for piece in pieces])


def damaged(pieces):
    header, row = map(list, CELLS)
    for piece in filter(None, pieces):
        if piece[0] == ord("!"):
            header[-1] += piece[1:]
        else:
            row[piece[0] % len(row)] = piece[1:]
    PATH.write_bytes(b"\t".join(header) + b"\n" + b"\t".join(row) + b"\n")
    try:
        ledger = read_ledger(PATH)
    except InputError:
        return
    Memo.parse(ledger.settings, PATH).settings(PATH)
    write_ledger(PATH, ledger)
    again = read_ledger(PATH).rows
    assert {key: (row.text, row.state) for key, row in again.items()} == {
        key: (row.text, row.state) for key, row in ledger.rows.items()
    }


def awkward(texts):
    if len(texts) > 2 and all(text.strip() for text in texts):
        source, text, *others = texts
        row = replace(ROW, key=ROW.key._replace(source=source), text=text, state=State.APPROVED)
        row = replace(row, alternatives=tuple(others), previous=others[0], comment=visible(others[-1]))
        write_ledger(PATH, Ledger({row.key: row}))
        assert read_ledger(PATH).rows == {row.key: row}


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
