"""The ledger as a sorted Babelon table. A row's line depends on that row alone, so diffs stay small."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

from ontoloc.files import replacing
from ontoloc.ledger.cells import guard, is_fragile, seal, seal_all, visible
from ontoloc.ledger.identifiers import compact
from ontoloc.ledger.rows import Row, State, checksum
from ontoloc.ledger.table import BABELON_COLUMNS, FORMAT, OWN_COLUMNS, STATUSES, VERSION_SETTING, Ledger

_NEEDS_QUOTES = re.compile(r'["\t\r\n]')


def write_ledger(path: Path, ledger: Ledger) -> None:
    """Replace the file at once. To change a ledger that others may be using, use ``editing``."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(header_line(ledger))
        file.writelines(row_line(ledger.rows[key], ledger.extra_columns) for key in sorted(ledger.rows))


def header_line(ledger: Ledger) -> bytes:
    settings = urlencode([(VERSION_SETTING, FORMAT), *sorted(ledger.settings.items())], doseq=True)
    return _line((*BABELON_COLUMNS, *OWN_COLUMNS, *ledger.extra_columns, settings))


def _line(cells: Sequence[str]) -> bytes:
    if _NEEDS_QUOTES.search("".join(cells)):
        cells = [
            '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell for cell in cells
        ]
    return visible("\t".join(cells) + "\n").encode(errors="replace")


def row_line(row: Row, extra_columns: Sequence[str]) -> bytes:
    extra = dict(row.extra)
    key = row.key
    scores = (("model", row.model_score), ("fusion", row.fusion_score))
    marks = (
        ("rejected", row.state is State.REJECTED),
        ("no-equivalent", row.state is State.NO_EQUIVALENT),
        ("unread", row.unread),
        ("retired", row.retired),
        ("pending", row.pending),
        ("in-input", row.adopted),
    )
    return _line(
        (
            compact(key.subject),
            compact(key.property),
            row.source_language,
            guard(key.source),
            key.language,
            guard(row.text),
            STATUSES[row.state],
            "" if row.confidence is None else f"{row.confidence:.2f}",
            "AUGMENTATION" if row.target_only else guard(extra.get("translation_type", "")),
            guard(row.translator),
            guard(extra.get("translator_expertise", "")) if row.edited else "ALGORITHM",
            guard(row.date),
            guard(row.comment),
            " ".join(name for name, marked in marks if marked),
            guard(row.reviewer),
            " ".join(row.flags),
            guard(row.reason),
            seal_all(row.alternatives),
            seal_all(row.rejected),
            seal(row.previous),
            seal(row.previous_source),
            seal(row.proposal),
            guard(row.proposed_by),
            " ".join(f"{name}={score:.3f}" for name, score in scores if score is not None),
            seal(row.without_fusion),
            seal(row.text),
            seal(key.source) if is_fragile(key.source) else "",
            *(guard(extra.get(heading, "")) for heading in extra_columns),
            f"#{checksum(row.text)}/{row.published}",
        )
    )
